// Moves nodes' marks to the items that can be seen.
import type { Mark, Marks } from "./brain";
import type { Sheet } from "./layout";
import { type Item, lineage, standIn } from "./outline";

export type ItemMarks = ReadonlyMap<Item, Mark>;

function combine(marks: Map<Item, Mark>, item: Item, more: Mark): void {
  const mark = marks.get(item) ?? {};
  marks.set(item, {
    lit: mark.lit === "active" ? mark.lit : (more.lit ?? mark.lit),
    test: mark.test ?? more.test,
    breakpoint:
      mark.breakpoint === "enabled" ? mark.breakpoint : (more.breakpoint ?? mark.breakpoint),
    flagged: mark.flagged || more.flagged,
  });
}

/** A folded item takes the light, the flags and the breakpoints of what it hides. */
export function markItems({ outline, folds }: Sheet, marks: Marks): ItemMarks {
  const marked = new Map<Item, Mark>();
  for (const [node, mark] of [...marks].sort(([a], [b]) => a - b)) {
    const item = outline.itemOf[node];
    if (!item) continue;
    const shown = standIn(item, folds);
    combine(marked, shown, shown === item ? mark : { ...mark, test: undefined });
    for (const outer of mark.lit ? lineage(shown) : []) {
      if (outer.node === null) combine(marked, outer, { lit: mark.lit });
    }
  }
  return marked;
}

/** The attributes that graph.css goes by. */
export function markAttributes(mark: Mark | undefined): Record<string, string | undefined> {
  return {
    "data-lit": mark?.lit,
    "data-breakpoint": mark?.breakpoint,
    "data-flagged": mark?.flagged ? "" : undefined,
  };
}

/** What a mark shows, for a screen reader and a tool tip. */
export function describeMark(mark: Mark | undefined): string {
  const test = mark?.test && `${mark.test.held ? "held" : "failed"} ${mark.test.value}`.trim();
  return [mark?.lit, test, mark?.breakpoint && "breakpoint"].filter(Boolean).join(", ");
}
