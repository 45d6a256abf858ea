// Where the viewer stands.
import { computed, effect, signal } from "@preact/signals";
import { preference } from "../../state/preference";
import { scene } from "../../state/session";
import { clamp } from "../../ui";

export type Camera = "orbit" | "follow" | "top";

export interface Viewpoint {
  /** From the map's middle, in cells. */
  shiftX: number;
  shiftY: number;
  zoom: number;
  /** Radians round the vertical; at 0 the map's top is farthest. */
  yaw: number;
  /** Radians above the floor. */
  pitch: number;
}

const USUAL: Viewpoint = { shiftX: 0, shiftY: 0, zoom: 1, yaw: 0, pitch: 0.92 };

export const chosenCamera = preference<Camera>("camera", "orbit");
export const hasWebGl = signal(true);
export const camera = computed<Camera>(() => (hasWebGl.value ? chosenCamera.value : "top"));
export const viewpoint = signal(USUAL);
export const stageSize = signal({ width: 0, height: 0 });

export function resetViewpoint(): void {
  viewpoint.value = USUAL;
}

export function zoomBy(factor: number): void {
  const { width = 0, height = 0 } = scene.value ?? {};
  const closest = camera.value === "follow" ? 3 : Math.max(3, width / 5, height / 5);
  viewpoint.value = {
    ...viewpoint.value,
    zoom: clamp(viewpoint.value.zoom * factor, 0.4, closest),
  };
}

export function turnBy(yaw: number, pitch: number): void {
  const now = viewpoint.value;
  viewpoint.value = { ...now, yaw: now.yaw + yaw, pitch: clamp(now.pitch + pitch, 0.3, 1.5) };
}

export function shiftBy(x: number, y: number): void {
  const { width = 0, height = 0 } = scene.value ?? {};
  const now = viewpoint.value;
  viewpoint.value = {
    ...now,
    shiftX: clamp(now.shiftX + x, -width / 2, width / 2),
    shiftY: clamp(now.shiftY + y, -height / 2, height / 2),
  };
}

const framing = computed(() => `${scene.value?.map} ${camera.value}`);

effect(() => {
  if (framing.value) resetViewpoint();
});
