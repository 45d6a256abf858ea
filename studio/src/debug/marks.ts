// What is lit, as marks for the graph and highlights for the source.
import type { Brain, Mark, Marks } from "../graph";
import type { Dots, Highlight, Offsets } from "../source";
import type { Breakpoint, LitBrain } from "./protocol";

export function marksOf(
  lit: LitBrain | undefined,
  breakpoints: ReadonlyMap<number, Breakpoint>,
  flagged: number | undefined,
): Marks {
  const marks = new Map<number, Mark>();
  const add = (node: number, more: Mark): void => {
    marks.set(node, { ...marks.get(node), ...more });
  };
  for (const node of lit?.fired ?? []) add(node, { lit: "fired" });
  for (const node of lit?.active ?? []) add(node, { lit: "active" });
  for (const [node, held, value, old] of lit?.tests ?? [])
    add(node, { test: { held, value, old } });
  for (const [node, { enabled }] of breakpoints) {
    add(node, { breakpoint: enabled ? "enabled" : "disabled" });
  }
  if (flagged !== undefined) add(flagged, { flagged: true });
  return marks;
}

export interface Page {
  brain: Brain;
  file: number;
  offsets: Offsets;
}

export function highlightsOf(page: Page, marks: Marks, selected: number | null): Highlight[] {
  const { brain, file, offsets } = page;
  const highlights: Highlight[] = [];
  const add = (index: number | null, look: Highlight["look"], test?: Mark["test"]): void => {
    const node = brain.nodes[index ?? -1];
    if (node?.file !== file || node.drawn === "nothing") return;
    const [from, to] = [offsets.toUnits(node.span[0]), offsets.toUnits(node.span[1])];
    highlights.push({ from, to, look, value: test?.value, old: test?.old });
  };
  for (const [index, { lit, test, flagged }] of marks) {
    const node = brain.nodes[index];
    if (lit) add(index, "path");
    if (lit === "active" && node?.role === "action") add(index, "active");
    // A sense within a comparison would only repeat the comparison's value.
    const isRepeat = node?.drawn === "merged" && marks.get(node.parent ?? -1)?.test;
    if (test && !isRepeat) add(index, test.held ? "held" : "failed", test);
    if (flagged) add(index, "flagged");
  }
  add(selected, "selected");
  return highlights;
}

export function dotsOf({ brain, file }: Page, marks: Marks): Dots {
  const dots = new Map<number, "enabled" | "disabled">();
  for (const [index, { breakpoint }] of marks) {
    const node = brain.nodes[index];
    if (breakpoint && node?.file === file && dots.get(node.line) !== "enabled") {
      dots.set(node.line, breakpoint);
    }
  }
  return dots;
}

/** The smallest node round an offset, as the graph draws it. */
export function nodeAt({ brain, file, offsets }: Page, offset: number): number | null {
  const at = offsets.toBytes(offset);
  const round = brain.nodes.filter(
    (node) =>
      node.file === file && node.shown_by !== null && node.span[0] <= at && at <= node.span[1],
  );
  round.sort((a, b) => a.span[1] - a.span[0] - (b.span[1] - b.span[0]));
  return round[0]?.shown_by ?? null;
}
