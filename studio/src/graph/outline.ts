// What lies within what in a brain's picture. It is all that folding and the keyboard go by.
import type { Box, Brain } from "./brain";

/** A box, a row or an arrow. */
export interface Item {
  /** The same after the brain is edited, as far as its node is. */
  key: string;
  is: "box" | "row" | "arrow";
  node: number | null;
  /** Of a box. */
  box: Box | null;
  label: string;
  /** What an arrow does, a line each. */
  effects: string[];
  /** The brain that it, or a node that it stands for, calls. */
  callee: number | null;
  /** An arrow's is the box that it leaves. */
  parent: Item | null;
  children: Item[];
  /** How many items folding it hides. */
  size: number;
}

export interface Outline {
  brain: Brain;
  roots: Item[];
  items: Item[];
  /** By node: the item that is drawn for it. */
  itemOf: (Item | undefined)[];
}

export type Folds = ReadonlySet<string>;

/** A brain that shows more items than this starts partly folded. */
const COMFORTABLE = 130;

function makeItem(key: string, is: Item["is"], node: number | null, label: string): Item {
  return {
    key,
    is,
    node,
    label,
    box: null,
    effects: [],
    callee: null,
    parent: null,
    children: [],
    size: 0,
  };
}

function adopt(parent: Item | undefined, child: Item): void {
  child.parent = parent ?? null;
  parent?.children.push(child);
}

/** The item and all round it, innermost first. An arrow is still drawn when its box is folded. */
export function lineage(item: Item): Item[] {
  const line = [item];
  for (let at = item.is === "arrow" ? item.parent?.parent : item.parent; at; at = at.parent) {
    line.push(at);
  }
  return line;
}

export function makeOutline(brain: Brain): Outline {
  const itemOf: (Item | undefined)[] = [];
  const boxes: Item[] = [];
  for (const box of brain.boxes) {
    const frame = box.frame === null ? undefined : boxes[box.frame];
    const id = box.node === null ? undefined : brain.nodes[box.node]?.id;
    const key = id ?? `\n${frame?.key ?? ""}${box.kind} ${box.title}`;
    const item = { ...makeItem(key, "box", box.node, box.title), box };
    if (box.node !== null) itemOf[box.node] = item;
    adopt(frame, item);
    boxes.push(item);
  }
  const items = [...boxes];
  brain.nodes.forEach((node, index) => {
    if (node.drawn === "row" || node.drawn === "arrow") {
      const item = makeItem(node.id, node.drawn, index, node.label);
      const outer = node.depth > 0 && node.parent !== null ? itemOf[node.parent] : undefined;
      adopt(outer ?? boxes[node.box ?? -1], item);
      itemOf[index] = item;
      items.push(item);
    } else if (node.shown_by !== null) {
      itemOf[index] = itemOf[node.shown_by];
      if (node.drawn === "effect") itemOf[index]?.effects.push(node.label);
    }
    const shown = itemOf[index];
    if (shown) shown.callee ??= node.calls;
  });
  for (const item of items) {
    for (const outer of lineage(item).slice(1)) outer.size++;
  }
  return { brain, roots: boxes.filter((box) => !box.parent), items, itemOf };
}

/** The item itself or, if that is folded away, the outermost folded one round it. */
export function standIn(item: Item, folds: Folds): Item {
  return lineage(item).findLast((outer) => folds.has(outer.key)) ?? item;
}

/** The items that can be seen, in reading order: a box, its rows, its arrows, and what it holds. */
export function visibleItems(items: readonly Item[], folds: Folds): Item[] {
  return items.flatMap((item) => {
    const kinds = folds.has(item.key) ? ["arrow"] : ["row", "arrow", "box"];
    const within = kinds.flatMap((is) => item.children.filter((child) => child.is === is));
    return [item, ...visibleItems(within, folds)];
  });
}

/** Other files are folded, and then as much as it takes: rows and boxes, from the deepest out. */
export function initialFolds(outline: Outline): Folds {
  const foldable = outline.items.filter((item) => item.size > 0);
  const folds = new Set(foldable.filter((item) => item.box?.shape === "file").map((it) => it.key));
  const depths = foldable.map((item) => lineage(item).length);
  const [first] = outline.roots;
  // The first card is where a brain begins, and one frame round everything would hide it all.
  const keeps = (item: Item): boolean =>
    outline.brain.is_machine ? item.size > outline.items.length * 0.6 : item === first;
  for (let depth = depths.reduce((a, b) => Math.max(a, b), 0); depth > 0; depth--) {
    if (visibleItems(outline.roots, folds).length <= COMFORTABLE) break;
    foldable.forEach((item, i) => {
      if (depths[i] === depth && !keeps(item)) folds.add(item.key);
    });
  }
  return folds;
}

export function foldAll(outline: Outline): Folds {
  return new Set(outline.items.filter((item) => item.size > 0).map((item) => item.key));
}

/** The folds with those opened that hide any of the items. It is `folds` itself if none does. */
export function unfoldTo(folds: Folds, items: readonly Item[]): Folds {
  const round = new Set(items.flatMap((item) => lineage(item).slice(1)).map((item) => item.key));
  const left = [...folds].filter((key) => !round.has(key));
  return left.length === folds.size ? folds : new Set(left);
}
