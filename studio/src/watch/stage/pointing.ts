// What the mouse does on the stage: picking, turning, sliding and zooming.
import { signal } from "@preact/signals";
import type { Place, Thing } from "../../connection";
import { scene, selectedAgent } from "../../state/session";
import { BUILDING_SETBACK, figureHeight } from "./looks";
import { closeOrders, offerOrders, takesOrders } from "./Orders";
import { picture } from "./picture";
import { projection } from "./projection";
import { aimAt, FIRE_BUTTON, hold, steered } from "./steering";
import { camera, shiftBy, stageSize, turnBy, zoomBy } from "./view";

interface Point {
  x: number;
  y: number;
}

const DRAG_PIXELS = 4;
const LEAST_REACH_PIXELS = 12;
const RADIANS_IN_PIXEL = 0.006;

export const hoveredThing = signal<number | null>(null);
export const overSomething = signal(false);

/** The index of the place drawn nearest to `point`, if that is within `reach` cells; or -1. */
function nearest(places: readonly (Place | null)[], point: Point, reach: number): number {
  const distances = places.map((place) => {
    const pixel = place && projection.value?.toPixel(place);
    const distance = pixel ? Math.hypot(pixel.x - point.x, pixel.y - point.y) : Infinity;
    return pixel && distance <= Math.max(LEAST_REACH_PIXELS, reach * pixel.scale)
      ? distance
      : Infinity;
  });
  const least = Math.min(...distances);
  return least === Infinity ? -1 : distances.indexOf(least);
}

function bodyAt(point: Point): number {
  const half = scene.value ? figureHeight(scene.value) / 2 : 0;
  const middles = picture.value?.frame.bodies.map(
    ({ place: [x, y, z] }): Place => [x, y, z + half],
  );
  return nearest(middles ?? [], point, half);
}

function thingAt(point: Point): Thing | undefined {
  const things = picture.value?.frame.things ?? [];
  const setBack = camera.value === "top" ? 0 : BUILDING_SETBACK;
  const items = things.map(({ kind, place }) =>
    kind === "building" || kind === "base" ? null : place,
  );
  const buildings = things.map(({ kind, place: [x, y] }): Place | null =>
    kind === "building" ? [x, y - setBack, 0.6] : null,
  );
  return things[nearest(items, point, 0.4)] ?? things[nearest(buildings, point, 1.2)];
}

function click(point: Point): void {
  const body = bodyAt(point);
  const thing = thingAt(point);
  if (body >= 0 && body !== selectedAgent.value) selectedAgent.value = body;
  else if (thing && takesOrders.value) offerOrders(thing, point);
}

/** Moves the world as a drag of so many pixels would. */
export function drag(across: number, down: number, slides: boolean): void {
  if (camera.value === "follow" || (camera.value === "orbit" && !slides)) {
    turnBy(-across * RADIANS_IN_PIXEL, down * RADIANS_IN_PIXEL);
    return;
  }
  const { width, height } = stageSize.value;
  const from = projection.value?.toPlace(width / 2, height / 2, 0);
  const to = projection.value?.toPlace(width / 2 + across, height / 2 + down, 0);
  if (from && to) shiftBy(from[0] - to[0], from[1] - to[1]);
}

function pointOf(event: MouseEvent): Point {
  const box = (event.currentTarget as HTMLElement).getBoundingClientRect();
  return { x: event.clientX - box.x, y: event.clientY - box.y };
}

let press: { last: Point; dragged: boolean } | null = null;

function letGo(): void {
  hold(FIRE_BUTTON, false);
  press = null;
}

export const pointerHandlers = {
  onPointerDown(event: PointerEvent): void {
    closeOrders();
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    if (steered.value !== null && event.button === 0) {
      aimAt(pointOf(event));
      hold(FIRE_BUTTON, true);
    } else {
      press = { last: pointOf(event), dragged: false };
    }
  },
  onPointerMove(event: PointerEvent): void {
    const point = pointOf(event);
    aimAt(point);
    if (!press) {
      const thing = thingAt(point);
      hoveredThing.value = thing?.id ?? null;
      overSomething.value = bodyAt(point) >= 0 || (thing !== undefined && takesOrders.value);
      return;
    }
    const [across, down] = [point.x - press.last.x, point.y - press.last.y];
    if (!press.dragged && Math.hypot(across, down) < DRAG_PIXELS) return;
    press = { last: point, dragged: true };
    drag(across, down, event.shiftKey || event.buttons > 1);
  },
  onPointerUp(event: PointerEvent): void {
    if (press && !press.dragged) click(pointOf(event));
    letGo();
  },
  onPointerCancel: letGo,
  onPointerLeave(): void {
    aimAt(null);
    hoveredThing.value = null;
  },
  onWheel(event: WheelEvent): void {
    event.preventDefault();
    const { x, y } = pointOf(event);
    const before = projection.value?.toPlace(x, y, 0);
    zoomBy(Math.exp(-Math.sign(event.deltaY) * Math.min(0.15, Math.abs(event.deltaY) / 200)));
    // What lay under the pointer stays there.
    const after = projection.value?.toPlace(x, y, 0);
    if (before && after) shiftBy(before[0] - after[0], before[1] - after[1]);
  },
  onContextMenu(event: MouseEvent): void {
    event.preventDefault();
  },
};
