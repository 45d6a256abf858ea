// Draws the pieces where the server puts them. The style sheet slides them from step to step.
import "./scene.css";
import type { JSX } from "preact";
import type { Piece, Scene } from "./protocol";

const CELL = 40;
const GOLDEN_ANGLE = 137.5;

function shapeOf({ look, object }: Piece, index: number, isOnGoal: boolean): JSX.Element {
  switch (look) {
    case "block":
      return (
        <>
          <rect
            x={1}
            y={1}
            width={38}
            height={38}
            rx={5}
            fill={`oklch(82% 0.11 ${index * GOLDEN_ANGLE})`}
          />
          <text x={20} y={20} font-size={Math.min(15, 56 / (object?.length ?? 1))}>
            {object}
          </text>
        </>
      );
    case "hand":
      return <path d={object ? "M20-40V-4M-1 14V-4H41V14" : "M20-40V-4M-6 8-1-4H41L46 8"} />;
    case "box":
      return (
        <g data-done={isOnGoal}>
          <rect x={5} y={5} width={30} height={30} rx={3} />
          <path d="M10 10 30 30M30 10 10 30" />
        </g>
      );
    case "keeper":
      return (
        <>
          <circle cx={20} cy={20} r={14} />
          <path d="M15 16v2M25 16v2M14 23q6 6 12 0" />
        </>
      );
    default:
      return (
        <>
          <rect width={CELL} height={CELL} />
          {look === "goal" && <circle cx={20} cy={20} r={7} />}
        </>
      );
  }
}

export function SceneView({ scene }: { scene: Scene }): JSX.Element {
  const isBlocks = scene.puzzle === "blocks";
  const pitch = isBlocks ? CELL * 1.5 : CELL;
  const width = (scene.width - 1) * pitch + CELL;
  // What is held passes above the highest tower.
  const aloft = scene.height + 0.3;
  const top = -CELL * (isBlocks ? aloft + 1.6 : scene.height + 0.5);
  const goals = new Set(
    scene.pieces.filter(({ look }) => look === "goal").map(({ object }) => object),
  );
  const margin = CELL / 2;
  return (
    <svg
      class={`plan-scene ${scene.puzzle}`}
      role="img"
      aria-label={isBlocks ? "Blocks world" : "Sokoban"}
      viewBox={`${-margin} ${top} ${width + 2 * margin} ${(isBlocks ? 8 : margin) - top}`}
    >
      <rect
        class="ground"
        x={-margin}
        y={isBlocks ? 0 : top}
        width={width + 2 * margin}
        height={isBlocks ? 8 : margin - top}
        rx={4}
      />
      {scene.pieces.map((piece, index) => (
        <g
          key={index}
          class={`piece ${piece.look}`}
          data-object={piece.object}
          style={{ translate: `${piece.x * pitch}px 0` }}
        >
          <g
            data-aloft={piece.y === null}
            style={{ translate: `0 ${-CELL * ((piece.y ?? aloft) + 1)}px` }}
          >
            {shapeOf(piece, index, goals.has(piece.object))}
          </g>
        </g>
      ))}
    </svg>
  );
}
