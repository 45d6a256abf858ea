// Which part of the sheet is seen, and how large.
import { signal } from "@preact/signals";
import { clamp } from "../ui";
import type { Rectangle, Sheet } from "./layout";
import type { Size } from "./measure";

interface Pose {
  x: number;
  y: number;
  scale: number;
  /** Whether to glide there. A drag must not lag behind the hand. */
  eased: boolean;
}

const LEAST_SCALE = 0.05;
const MOST_SCALE = 2.5;
const READABLE_SCALE = 0.78;
const MARGIN = 6;
const TOOLS_HEIGHT = 44;

interface Stretch {
  start: number;
  length: number;
}

// Along one axis: how far to move so that `part` is well in view, showing little beyond the sheet.
function shiftInto(part: Stretch, sheet: Stretch, room: number, endMargin: number): number {
  if (part.start >= MARGIN && part.start + part.length <= room - endMargin) return 0;
  const centring = Math.max(MARGIN, (room - part.length) / 2) - part.start;
  const ends = [-sheet.start, room - endMargin + MARGIN - sheet.start - sheet.length];
  return clamp(centring, Math.min(...ends), Math.max(...ends));
}

// Along one axis: where a stretch starts once all of it is in the room, if it can be.
const within = ({ start, length }: Stretch, room: number): number =>
  length > room ? start : clamp(start, 0, room - length);

const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

export class Camera {
  readonly pose = signal<Pose>({ x: 0, y: 0, scale: 1, eased: false });
  room: Size = { width: 0, height: 0 };

  panBy(right: number, down: number, eased = false): void {
    const { x, y, scale } = this.pose.peek();
    if (right || down) this.pose.value = { x: x + right, y: y + down, scale, eased };
  }

  /** Keeps still the point of the room that is given, or else its middle. */
  zoomBy(factor: number, about?: { x: number; y: number }): void {
    const { x, y, scale } = this.pose.peek();
    const pivot = about ?? { x: this.room.width / 2, y: this.room.height / 2 };
    const change = clamp(scale * factor, LEAST_SCALE, MOST_SCALE) / scale;
    this.pose.value = {
      x: pivot.x + (x - pivot.x) * change,
      y: pivot.y + (y - pivot.y) * change,
      scale: scale * change,
      eased: !about,
    };
  }

  fit(sheet: Size): void {
    this.show(sheet, LEAST_SCALE, true);
  }

  /** As much of a new sheet as can still be read. */
  greet(sheet: Size): void {
    this.show(sheet, READABLE_SCALE, false);
  }

  bringIntoView(place: Rectangle, sheet: Size, eased = true): void {
    const { x, y, scale } = this.pose.peek();
    const across = (start: number, length: number): Stretch => ({
      start: x + start * scale,
      length: length * scale,
    });
    const down = (start: number, length: number): Stretch => ({
      start: y + start * scale,
      length: length * scale,
    });
    this.panBy(
      shiftInto(across(place.x, place.width), across(0, sheet.width), this.room.width, MARGIN),
      shiftInto(down(place.y, place.height), down(0, sheet.height), this.room.height, TOOLS_HEIGHT),
      eased,
    );
  }

  /** Keeps something where it was on the screen, after a new layout has moved it. */
  track(before: Rectangle, after: Rectangle): void {
    const { scale } = this.pose.peek();
    this.panBy((before.x - after.x) * scale, (before.y - after.y) * scale);
  }

  /** After an edit, keeps most boxes where they were, and a sheet that was seen whole in view. */
  stayWith(before: Sheet, after: Sheet): void {
    const pose = this.pose.peek();
    const moves = after.tiles.flatMap(({ item: { key } }) => {
      const [from, to] = [before.places.get(key), after.places.get(key)];
      return from && to ? { x: from.x - to.x, y: from.y - to.y } : [];
    });
    const x = pose.x + median(moves.map((move) => move.x)) * pose.scale;
    const y = pose.y + median(moves.map((move) => move.y)) * pose.scale;
    const wasWhole = this.scaleFor(before) >= pose.scale - 0.001;
    const fitting = wasWhole ? Math.max(READABLE_SCALE, this.scaleFor(after)) : pose.scale;
    const scale = Math.min(pose.scale, fitting);
    const room = this.freeRoom();
    this.pose.value = {
      x: wasWhole ? within({ start: x, length: after.width * scale }, room.width) : x,
      y: wasWhole ? within({ start: y, length: after.height * scale }, room.height) : y,
      scale,
      eased: true,
    };
  }

  private freeRoom(): Size {
    return { width: this.room.width, height: this.room.height - TOOLS_HEIGHT + MARGIN };
  }

  private scaleFor(sheet: Size): number {
    const { width, height } = this.freeRoom();
    return Math.min(width / sheet.width, height / sheet.height);
  }

  private show(sheet: Size, leastScale: number, eased: boolean): void {
    const { width, height } = this.freeRoom();
    const scale = clamp(this.scaleFor(sheet), leastScale, 1);
    const x = Math.max(0, (width - sheet.width * scale) / 2);
    const y = Math.max(0, (height - sheet.height * scale) / 2);
    this.pose.value = { x, y, scale, eased };
  }
}
