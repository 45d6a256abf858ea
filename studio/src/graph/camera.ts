// Which part of the sheet is seen, and how large.
import { signal } from "@preact/signals";
import type { Rectangle } from "./layout";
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
const MARGIN = 10;

const clamp = (value: number, least: number, most: number): number =>
  Math.min(most, Math.max(least, value));

// How far to move a stretch so that it lies in the room, or else begins there.
function shiftInto(start: number, length: number, room: number): number {
  const margin = clamp((room - length) / 2, MARGIN, 48);
  if (start < MARGIN || length > room - 2 * MARGIN) return margin - start;
  return start + length > room - MARGIN ? room - margin - start - length : 0;
}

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

  bringIntoView(place: Rectangle, eased = true): void {
    const { x, y, scale } = this.pose.peek();
    this.panBy(
      shiftInto(x + place.x * scale, place.width * scale, this.room.width),
      shiftInto(y + place.y * scale, place.height * scale, this.room.height),
      eased,
    );
  }

  /** Keeps something where it was on the screen, after a new layout has moved it. */
  track(before: Rectangle, after: Rectangle): void {
    const { scale } = this.pose.peek();
    this.panBy((before.x - after.x) * scale, (before.y - after.y) * scale);
  }

  private show(sheet: Size, leastScale: number, eased: boolean): void {
    const { width, height } = this.room;
    const scale = clamp(Math.min(width / sheet.width, height / sheet.height), leastScale, 1);
    const x = Math.max(0, (width - sheet.width * scale) / 2);
    const y = Math.max(0, (height - sheet.height * scale) / 2);
    this.pose.value = { x, y, scale, eased };
  }
}
