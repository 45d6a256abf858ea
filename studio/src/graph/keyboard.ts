// The graph's keys. They are those of a tree, so a screen reader can follow.
import type { Camera } from "./camera";
import type { Sheet } from "./layout";
import { type Item, visibleItems } from "./outline";

export type ChosenBy = "click" | "enter" | "arrows";

/** What the pointer and the keyboard can do to a graph. */
export interface Controls {
  camera: Camera;
  cursor: Item | null;
  /** Where the cursor first appears. */
  home: Item | undefined;
  choose: (item: Item | null | undefined, by: ChosenBy) => void;
  toggle: (item: Item) => void;
  open: (item: Item) => void;
  onPanned: () => void;
}

export const ZOOM_STEP = 1.25;
const PAN_STEP = 60;
const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export const GRAPH_KEYS = [
  { keys: ["ArrowUp", "ArrowDown"], does: "Move through the graph" },
  { keys: ["ArrowLeft", "ArrowRight"], does: "Fold or unfold; go out, in or along a link" },
  { keys: ["Shift+ArrowLeft", "Shift+ArrowRight"], does: "Pan the graph, also up and down" },
  { keys: ["+", "-", "0"], does: "Zoom the graph in, out or to fit" },
] as const;

function walk(sheet: Sheet, { cursor, home, choose, toggle }: Controls, key: string): void {
  const { outline, folds, places, routes } = sheet;
  const items = visibleItems(outline.roots, folds).filter((item) => places.has(item.key));
  const at = cursor ? items.indexOf(cursor) : -1;
  const isOpen = cursor && cursor.size > 0 && !folds.has(cursor.key);
  const linked = routes.find(({ wire }) => (wire.arrow ?? wire.row) === cursor)?.wire.to;
  const go = (item: Item | null | undefined): void => {
    if (item) choose(item, "arrows");
  };
  if (!cursor) go(home ?? items[0]);
  else if (key === "ArrowUp") go(items[at - 1]);
  else if (key === "ArrowDown") go(items[at + 1]);
  else if (key === "ArrowLeft" ? isOpen : folds.has(cursor.key)) toggle(cursor);
  else go(key === "ArrowLeft" ? cursor.parent : (linked ?? cursor.children[0]));
}

/** Whether the key was one of the graph's. */
export function obeyKey(sheet: Sheet, controls: Controls, event: KeyboardEvent): boolean {
  const { camera, cursor } = controls;
  const { key } = event;
  const direction = DIRECTIONS[key];
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  if (direction && event.shiftKey) {
    camera.panBy(direction[0] * PAN_STEP, direction[1] * PAN_STEP, true);
    controls.onPanned();
  } else if (direction) walk(sheet, controls, key);
  else if (key === "+" || key === "=") camera.zoomBy(ZOOM_STEP);
  else if (key === "-") camera.zoomBy(1 / ZOOM_STEP);
  else if (key === "0") camera.fit(sheet);
  else if (key === "Escape" && cursor) controls.choose(null, "click");
  else if (key !== "Enter" || !cursor) return false;
  else if (cursor.callee !== null) controls.open(cursor);
  else controls.choose(cursor, "enter");
  return true;
}
