import type { JSX } from "preact";

const BOX = "M4 7h16v10H4z";
const RING = "M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14z";
const RULE = "M4 8h16M9 13h11M9 18h11";
const QUESTION = "M8.5 9a3.5 3.5 0 1 1 5 3.2c-1 .6-1.5 1.3-1.5 2.3M12 19h.01";
const RUN = "M8 6v12l10-6z";
const BLOCKED = "M3 12h3M9 12h3M15 12h5M20 6v12";
const ARROW = "M3 12h17M15 7l5 5-5 5";
const HISTORY = "M8 6v12M16 6v12M8 12h8";

// Strokes on a 24 by 24 grid, by kind.
const PATHS: Record<string, string> = {
  state: "M7 7h10a4 4 0 0 1 0 10H7A4 4 0 0 1 7 7z",
  parallel: `${BOX}M12 7v10`,
  region: "M4 7h3M10.5 7h3M17 7h3v3M20 14v3h-3M13.5 17h-3M7 17H4v-3M4 10V7",
  "drawn-rule": "M3 5h18v14H3zM7 12h.01M10 12h4M17 12h.01",
  conclusion: `${BOX}M12 10v4M10 12h4`,
  final: `${RING}M12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4z`,
  choice: "m12 4 8 8-8 8-8-8z",
  relay: "m5 7 5 5-5 5M13 7l5 5-5 5",
  threshold: "M17 5H7l6 7-6 7h10",
  fork: "M4 12h16M12 4v8M7 12v8M17 12v8",
  join: "M4 12h16M12 12v8M7 4v8M17 4v8",
  history: HISTORY,
  "deep-history": HISTORY,
  chart: "M9 3h6v5H9zM3 16h6v5H3zM15 16h6v5h-6zM12 8v4M6 16v-4h12v4",
  transition: ARROW,
  condition: ARROW,
  inhibit: BLOCKED,
  suppress: BLOCKED,
  competence: "M4 5h16v14H4zM4 10h16M8 14.5h8",
  pattern: "M3 9h5v6H3zM16 9h5v6h-5zM8 12h8",
  adopt: "M19 12a7 7 0 1 1-3-5.7M17 3v4h-4",
  drive: RULE,
  step: RULE,
  steps: RULE,
  test: QUESTION,
  sense: QUESTION,
  goal: "M6 21V4h12l-3 4 3 4H6",
  action: RUN,
  do: RUN,
  call: RUN,
  entry: "M3 12h11M10 8l4 4-4 4M19 5v14",
  exit: "M9 12h12M17 8l4 4-4 4M5 5v14",
  reaction: "M13 3 6 14h6l-1 7 7-11h-6z",
};

/** The small picture of a kind of part. */
export function Sign({ kind }: { kind: string }): JSX.Element {
  return (
    <svg
      class="icon visual-sign"
      data-sign={kind}
      width="15"
      height="15"
      viewBox="0 0 24 24"
      aria-hidden="true"
    >
      <path d={PATHS[kind] ?? "M6 10h12M6 15h8"} />
    </svg>
  );
}
