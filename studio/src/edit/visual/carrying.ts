// Carrying a cargo to its place: by a drag, or by a click or a key to take it and one to put it.

import type { Part } from "../protocol";
import type { Bench, Point } from "./bench";
import { type Cargo, findDrop, type Zone } from "./drops";
import { cargoOfEntry } from "./entries";

const LEAST_DRAG = 5;
const EDGE_OF_A_ROW = 0.28;

export const isDrag = (from: Point, { clientX, clientY }: MouseEvent): boolean =>
  Math.hypot(clientX - from.x, clientY - from.y) >= LEAST_DRAG;

function partAt(bench: Bench, element: Element): Part | undefined {
  const key = element.closest("[data-key]")?.getAttribute("data-key");
  return bench.picture.value.partOf.get(key ?? "");
}

function zoneAt(element: Element, { y }: Point): Zone {
  const box = element.closest("[data-key]")?.getBoundingClientRect();
  const share = box ? (y - box.y) / box.height : 0.5;
  return share < EDGE_OF_A_ROW ? "top" : share > 1 - EDGE_OF_A_ROW ? "bottom" : "middle";
}

/** Holds the cargo over a part, or over the sheet itself. */
export function holdOver(bench: Bench, part: Part | undefined, zone: Zone = "middle"): void {
  const { top } = bench.picture.value;
  const cargo = bench.cargo.value;
  const drop = cargo && findDrop(bench.parts.value, cargo, part ?? top, zone, top);
  const old = bench.drop.value;
  if (drop?.anchor !== old?.anchor || drop?.place !== old?.place) bench.drop.value = drop;
}

export function holdAt(bench: Bench, point: Point): void {
  bench.pointer.value = point;
  const under = document.elementsFromPoint(point.x, point.y);
  if (!under[0]?.closest("[role=tree]") || !bench.canvas?.contains(under[0])) {
    bench.drop.value = null;
    return;
  }
  // An arrow is in the way of all but what it takes.
  const cargo = bench.cargo.value;
  const isInTheWay = (element: Element): boolean =>
    element.closest(".graph-wire, .graph-label") !== null &&
    !(cargo?.is === "new" && element.closest("[data-offer]"));
  const element = under.find((it) => !isInTheWay(it)) ?? under[0];
  const part = partAt(bench, element);
  // The rows under a drive are its own, so its lower edge is not yet after it.
  const zone = zoneAt(element, point);
  const holdsRows = element.closest("[data-key]")?.getAttribute("aria-expanded") === "true";
  holdOver(bench, part, holdsRows && zone === "bottom" ? "middle" : zone);
}

function swallowNextClick(): void {
  const swallow = (event: Event): void => event.stopImmediatePropagation();
  addEventListener("click", swallow, { capture: true, once: true });
  setTimeout(() => removeEventListener("click", swallow, { capture: true }));
}

/** Takes up the cargo once the pointer has moved far enough not to be a click. */
export function dragFrom(bench: Bench, start: PointerEvent, cargo: Cargo): void {
  const stopper = new AbortController();
  const { signal } = stopper;
  let isDragging = false;
  const move = (event: PointerEvent): void => {
    if (!isDragging && !isDrag({ x: start.clientX, y: start.clientY }, event)) return;
    if (!isDragging) bench.carry(cargo);
    isDragging = true;
    if (bench.cargo.value) holdAt(bench, { x: event.clientX, y: event.clientY });
  };
  const end = (event: PointerEvent): void => {
    stopper.abort();
    if (!isDragging) return;
    swallowNextClick();
    if (event.type === "pointerup") bench.letGo();
    else bench.carry(null);
  };
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
}

/** What the handle at `element` draws or moves, if it is one. */
export function cargoOfHandle(bench: Bench, element: Element): Cargo | undefined {
  const handle = element.closest("[data-handle]")?.getAttribute("data-handle");
  const [part, arrow] = [partAt(bench, element), bench.selected.value];
  if (handle === "from" || handle === "to") return arrow && { is: "end", arrow, end: handle };
  const kind = part?.arrows[0];
  return handle && kind ? { is: "arrow", kind, from: part } : undefined;
}

/** What a drag from `element` carries. Where it carries nothing, it pans. */
export function cargoAt(bench: Bench, element: Element): Cargo | undefined {
  const handled = cargoOfHandle(bench, element);
  const hit = partAt(bench, element);
  if (handled || !hit || element.matches(".graph-frame")) return handled;
  if (hit.targets.length > 0) return { is: "end", arrow: hit, end: "to" };
  const parts = bench.parts.value;
  const entry = parts.outline.palette.find(({ part }) => part === hit.id);
  if (entry) return cargoOfEntry(parts, entry);
  const part = element.closest(".graph-row") && !hit.is_movable ? parts.find(hit.parent) : hit;
  return part?.is_movable ? { is: "part", part } : undefined;
}
