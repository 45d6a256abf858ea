import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { preference } from "../state/preference";
import { clamp } from "./clamp";

interface SplitProps {
  /** Names the handle, and the preference that remembers where it stands. */
  label: string;
  direction: "row" | "column";
  /** The first pane's share, from 0 to 1. */
  initial: number;
  /** The fewest pixels that each pane keeps. */
  least?: readonly [number, number];
  children: [ComponentChildren, ComponentChildren];
}

const LEAST_SHARE = 0.12;
const KEY_MOVES: Record<string, number> = {
  ArrowLeft: -0.03,
  ArrowUp: -0.03,
  ArrowRight: 0.03,
  ArrowDown: 0.03,
};

/** Two panes with a handle between them. Each pane stretches its one child. */
export function Split({
  label,
  direction,
  initial,
  least = [0, 0],
  children,
}: SplitProps): JSX.Element {
  const share = useMemo(() => preference(`split ${label}`, initial), [label, initial]);
  const across = direction === "row";
  const moveTo = (value: number): void => {
    share.value = clamp(value, LEAST_SHARE, 1 - LEAST_SHARE);
  };
  const onPointerMove = (event: PointerEvent): void => {
    const handle = event.currentTarget as HTMLElement;
    const box = handle.parentElement?.getBoundingClientRect();
    if (!box || !handle.hasPointerCapture(event.pointerId)) return;
    moveTo(across ? (event.clientX - box.x) / box.width : (event.clientY - box.y) / box.height);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = KEY_MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    moveTo(share.value + move);
  };
  const tracks = `minmax(${least[0]}px, ${100 * share.value}fr) 1px minmax(${least[1]}px, ${100 * (1 - share.value)}fr)`;
  const whole = "minmax(0, 1fr)";
  return (
    <div
      class="split"
      style={{ gridTemplate: across ? `${whole} / ${tracks}` : `${tracks} / ${whole}` }}
    >
      <div class="split-pane">{children[0]}</div>
      <hr
        class="split-handle"
        tabIndex={0}
        aria-label={`Resize ${label}`}
        aria-orientation={across ? "vertical" : "horizontal"}
        aria-valuenow={Math.round(share.value * 100)}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={onPointerMove}
        onKeyDown={onKeyDown}
      />
      <div class="split-pane">{children[1]}</div>
    </div>
  );
}
