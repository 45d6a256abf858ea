import type { JSX } from "preact";

// Strokes on a 24 by 24 grid.
const PATHS = {
  play: "M8 5v14l11-7z",
  pause: "M8.5 5v14M15.5 5v14",
  stepBack: "M17 6v12l-8-6zM6 6v12",
  stepForward: "M7 6v12l8-6zM18 6v12",
  restart: "M4 5v5h5M4.5 10A8 8 0 1 1 5 16",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  branch: "M3 17h18M7 17c5 0 4-10 13-10M17 4l3 3-3 3",
  close: "M6 6l12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  check: "m5 12 5 5 9-10",
  left: "m14 6-6 6 6 6",
  right: "m10 6 6 6-6 6",
  down: "m6 10 6 6 6-6",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  fold: "m7 4 5 5 5-5M7 20l5-5 5 5",
  unfold: "m7 9 5-5 5 5M7 15l5 5 5-5",
  target: "M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12zM12 2v6M12 16v6M2 12h6M16 12h6",
  search: "M10 4a6 6 0 1 0 0 12 6 6 0 0 0 0-12zM15 15l5 5",
  sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM12 2v2M12 20v2M2 12h2M20 12h2M5 5l1 1M18 18l1 1M5 19l1-1M18 6l1-1",
  moon: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10z",
  keyboard: "M3 6h18v12H3zM7 10h.01M11 10h.01M14 10h.01M17 10h.01M8 14h8",
  console: "M3 5h18v14H3zM7 9l3 3-3 3M13 15h4",
  folder: "M3 6h6l2 2h10v11H3z",
  file: "M6 3h8l4 4v14H6zM14 3v4h4",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  graph: "M9 3h6v5H9zM3 16h6v5H3zM15 16h6v5h-6zM12 8v4M6 16v-4h12v4",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  layers: "m12 4 9 5-9 5-9-5zM3 14l9 5 9-5",
  gamepad: "M7 7h10c3 0 5 8 4 10s-4 0-5-2H8c-1 2-4 4-5 2S4 7 7 7zM7 11h3M16 11h.01",
  chart: "M5 20v-8M12 20V4M19 20V9",
  warning: "M12 4 2 20h20zM12 10v4M12 17h.01",
  code: "m8 7-5 5 5 5M16 7l5 5-5 5",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1",
  plug: "M9 3v5M15 3v5M6 8h12v3a6 6 0 0 1-12 0zM12 17v4",
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name, size = 16 }: { name: IconName; size?: number }): JSX.Element {
  return (
    <svg class="icon" width={size} height={size} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
