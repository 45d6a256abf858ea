// Each team has a colour and a shape, so colour is never all that tells two apart.
import type { JSX } from "preact";

// After Okabe and Ito's palette for colour-blind readers. Seven by five gives 35 different pairs.
// The order keeps the first four apart with any colour blindness, and those that share a shape.
const COLOURS = ["#1b83d6", "#ec7a08", "#cc79a7", "#e0c81e", "#56b4e9", "#8a6a55", "#009e73"];

export interface TeamShape {
  sides: number;
  /** The angle of the first corner. */
  turn: number;
  /** Makes the shapes look equally large. */
  reach: number;
}

const CIRCLE: TeamShape = { sides: 24, turn: 0, reach: 1 };
const SHAPES: readonly TeamShape[] = [
  CIRCLE,
  { sides: 4, turn: Math.PI / 4, reach: 1.27 },
  { sides: 3, turn: -Math.PI / 2, reach: 1.35 },
  { sides: 4, turn: 0, reach: 1.25 },
  { sides: 3, turn: Math.PI / 2, reach: 1.35 },
];

export function teamColour(team: number | null): string {
  return (team !== null && COLOURS[team % COLOURS.length]) || "#8990a3";
}

export function teamShape(team: number): TeamShape {
  return SHAPES[team % SHAPES.length] ?? CIRCLE;
}

/** An SVG path round the origin, of about radius 1. */
export function teamOutline(team: number): string {
  const { sides, turn, reach } = teamShape(team);
  const corners = Array.from({ length: sides }, (_, corner) => {
    const angle = turn + (2 * Math.PI * corner) / sides;
    return `${(reach * Math.cos(angle)).toFixed(2)} ${(reach * Math.sin(angle)).toFixed(2)}`;
  });
  return `M${corners.join("L")}z`;
}

export function TeamBadge({ team, size = 11 }: { team: number; size?: number }): JSX.Element {
  return (
    <svg
      class="team-badge"
      width={size}
      height={size}
      viewBox="-1.2 -1.2 2.4 2.4"
      aria-hidden="true"
    >
      <path d={teamOutline(team)} fill={teamColour(team)} />
    </svg>
  );
}
