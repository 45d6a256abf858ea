// The links that are drawn, once folding has moved their ends and merged those that coincide.
import type { Link } from "./brain";
import { type Folds, type Item, lineage, type Outline, standIn } from "./outline";

export interface Wire {
  id: string;
  kind: string;
  from: Item;
  to: Item;
  /** The row of a card that it starts at. */
  row: Item | null;
  /** The transition whose label it carries. */
  arrow: Item | null;
  links: Link[];
}

export const isBlocking = (kind: string): boolean => kind === "suppresses" || kind === "inhibits";

function boxOf(item: Item): Item {
  let box = item;
  while (box.is !== "box" && box.parent) box = box.parent;
  return box;
}

// Cards are laid out frame by frame, so a link between frames joins the frames themselves.
function liftToSiblings(from: Item, to: Item): [Item, Item] {
  if (from.parent === to.parent) return [from, to];
  return [lineage(from).at(-1) ?? from, lineage(to).at(-1) ?? to];
}

function makeWire(outline: Outline, link: Link, folds: Folds): Omit<Wire, "id"> | null {
  const source = outline.itemOf[link.from];
  const target = outline.itemOf[link.to];
  if (!source || !target) return null;
  const start = standIn(source, folds);
  const ends: [Item, Item] = [boxOf(start), standIn(boxOf(target), folds)];
  const [from, to] = outline.brain.is_machine ? ends : liftToSiblings(...ends);
  const isHiddenWithin = start !== source || to !== boxOf(target);
  if (from === to && isHiddenWithin) return null;
  const row = start.is === "row" && from === ends[0] && !outline.brain.is_machine ? start : null;
  const arrow = start.is === "arrow" ? start : null;
  return { kind: link.kind, from, to, row, arrow, links: [link] };
}

function mergedWires(outline: Outline, folds: Folds): Wire[] {
  const wires = new Map<string, Wire>();
  for (const link of outline.brain.links) {
    const wire = makeWire(outline, link, folds);
    if (!wire) continue;
    const id = JSON.stringify([(wire.arrow ?? wire.row ?? wire.from).key, wire.to.key, wire.kind]);
    const same = wires.get(id);
    if (same) same.links.push(link);
    else wires.set(id, { ...wire, id });
  }
  return [...wires.values()];
}

const MOST_BETWEEN_GROUPS = 40;

// When a machine's folded groups all lead to each other, the tangle says nothing and takes seconds
// to lay out. Each then keeps only its busiest way out.
function tangleOf(outline: Outline, wires: readonly Wire[], folds: Folds): Set<Wire> {
  const isGroup = ({ node, key }: Item): boolean => node === null && folds.has(key);
  const between = wires.filter(({ from, to }) => isGroup(from) && isGroup(to));
  if (!outline.brain.is_machine || between.length <= MOST_BETWEEN_GROUPS) return new Set();
  const ranked = between.toSorted((a, b) => a.links.length - b.links.length);
  const busiest = new Map(ranked.map((wire) => [wire.from, wire]));
  return new Set(between.filter((wire) => busiest.get(wire.from) !== wire));
}

export function visibleWires(outline: Outline, folds: Folds): Wire[] {
  const wires = mergedWires(outline, folds);
  const tangle = tangleOf(outline, wires, folds);
  return wires.filter((wire) => !tangle.has(wire));
}

export function omitsWires(outline: Outline, folds: Folds): boolean {
  return tangleOf(outline, mergedWires(outline, folds), folds).size > 0;
}
