// The boxes of a machine that no link touches. The layered layout would string them out in one
// long row, so they are put in short rows under the rest, where adding one moves nothing.
import type { Rectangle } from "./layout";
import type { Size } from "./measure";
import type { Item, Outline } from "./outline";
import type { Wire } from "./wires";

const LEAST_WIDTH = 500;
const GAP = 22;
const MARGIN = 12;

export function looseBoxes({ brain, roots }: Outline, wires: readonly Wire[]): Item[] {
  const linked = new Set(wires.flatMap(({ from, to }) => [from, to]));
  const isLoose = (item: Item): boolean =>
    !linked.has(item) && item.box?.shape !== "start" && !item.children.some(({ box }) => box);
  return brain.is_machine ? roots.filter(isLoose) : [];
}

/** Gives each box its place, in order, and returns the size of the sheet with them. */
export function fillTray(boxes: Partial<Rectangle>[], above: Size): Size {
  const limit = Math.max(LEAST_WIDTH, above.width);
  const sheet = { ...above };
  let [x, y] = [MARGIN, above.height + MARGIN];
  for (const box of boxes) {
    const { width = 0, height = 0 } = box;
    if (x > MARGIN && x + width + MARGIN > limit) [x, y] = [MARGIN, sheet.height + GAP - MARGIN];
    Object.assign(box, { x, y });
    sheet.width = Math.max(sheet.width, x + width + MARGIN);
    sheet.height = Math.max(sheet.height, y + height + MARGIN);
    x += width + GAP;
  }
  return sheet;
}
