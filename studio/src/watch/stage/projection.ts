// Between the world and the stage's pixels, for each camera.
import { computed } from "@preact/signals";
import { PerspectiveCamera, Plane, Raycaster, Vector2, Vector3 } from "three";
import type { Place, Scene } from "../../connection";
import { scene } from "../../state/session";
import { figureHeight } from "./looks";
import { picture } from "./picture";
import { camera, stageSize, type Viewpoint, viewpoint } from "./view";

export interface Pixel {
  x: number;
  y: number;
  /** Pixels in a cell, thereabouts. */
  scale: number;
}

export interface Projection {
  /** Null for a place behind the camera. */
  toPixel(place: Place): Pixel | null;
  /** The place at that height which lies under a pixel. Null for the sky. */
  toPlace(x: number, y: number, height: number): Place | null;
}

interface Size {
  width: number;
  height: number;
}

// Room for the tool bar, and for the names at the map's edge.
const MARGIN = { top: 46, side: 14, bottom: 26 };
const FIELD_OF_VIEW = 34;
// How far the following camera stays, in characters' heights.
const FOLLOW_HEIGHTS = 15;

export class FlatProjection implements Projection {
  readonly scale: number;
  readonly left: number;
  readonly top: number;

  constructor(world: Scene, { width, height }: Size, { shiftX, shiftY, zoom }: Viewpoint) {
    const room = height - MARGIN.top - MARGIN.bottom;
    const fitted = Math.min((width - 2 * MARGIN.side) / world.width, room / world.height);
    this.scale = Math.max(0.01, fitted) * zoom;
    this.left = width / 2 - (world.width / 2 + shiftX) * this.scale;
    this.top = MARGIN.top + room / 2 - (world.height / 2 + shiftY) * this.scale;
  }

  toPixel([x, y]: Place): Pixel {
    return { x: this.left + x * this.scale, y: this.top + y * this.scale, scale: this.scale };
  }

  toPlace(x: number, y: number, height: number): Place {
    return [(x - this.left) / this.scale, (y - this.top) / this.scale, height];
  }
}

/** three.js has y up, where the world has z. */
export const toVector = ([x, y, z]: Place): Vector3 => new Vector3(x, z, y);

export class SolidProjection implements Projection {
  readonly lens: PerspectiveCamera;

  constructor(
    private readonly size: Size,
    target: Place,
    distance: number,
    { yaw, pitch }: Viewpoint,
  ) {
    this.lens = new PerspectiveCamera(
      FIELD_OF_VIEW,
      size.width / size.height,
      distance / 20,
      distance * 60,
    );
    this.lens.position
      .setFromSphericalCoords(distance, Math.PI / 2 - pitch, yaw)
      .add(toVector(target));
    this.lens.lookAt(toVector(target));
    this.lens.updateMatrixWorld();
  }

  toPixel(place: Place): Pixel | null {
    const point = toVector(place).applyMatrix4(this.lens.matrixWorldInverse);
    if (-point.z < this.lens.near) return null;
    const { width, height } = this.size;
    const scale = height / (2 * Math.tan((FIELD_OF_VIEW * Math.PI) / 360) * -point.z);
    return { x: width / 2 + point.x * scale, y: height / 2 - point.y * scale, scale };
  }

  toPlace(x: number, y: number, height: number): Place | null {
    const caster = new Raycaster();
    const pointed = new Vector2((2 * x) / this.size.width - 1, 1 - (2 * y) / this.size.height);
    caster.setFromCamera(pointed, this.lens);
    const hit = caster.ray.intersectPlane(new Plane(new Vector3(0, 1, 0), -height), new Vector3());
    return hit && [hit.x, hit.z, height];
  }
}

/** From how far the whole map shows. It ignores the yaw, or the map would pulse as it turned. */
function fittingDistance(world: Scene, size: Size, point: Viewpoint): number {
  const fits = (distance: number): boolean => {
    const trial = new SolidProjection(size, [0, 0, 0], distance, { ...point, yaw: 0 });
    const corner = trial.toPixel([world.width / 2, world.height / 2, 0]);
    return (
      corner !== null &&
      corner.x <= size.width - MARGIN.side &&
      corner.y <= size.height - MARGIN.bottom
    );
  };
  let near = 1;
  let far = 20 * (world.width + world.height);
  for (let halving = 0; halving < 20; halving++) {
    const middle = (near + far) / 2;
    if (fits(middle)) far = middle;
    else near = middle;
  }
  return far;
}

/** Null until there is a world, and a stage to show it on. */
export const projection = computed<Projection | null>(() => {
  const world = scene.value;
  const size = stageSize.value;
  const point = viewpoint.value;
  if (!world || size.width < 1 || size.height < 1) return null;
  if (camera.value === "top") return new FlatProjection(world, size, point);
  const followed = camera.value === "follow" && picture.value?.selected;
  if (followed) {
    const [x, y] = followed.place;
    const distance = (FOLLOW_HEIGHTS * figureHeight(world)) / point.zoom;
    return new SolidProjection(size, [x, y, 0.5], distance, point);
  }
  const target: Place = [world.width / 2 + point.shiftX, world.height / 2 + point.shiftY, 0];
  return new SolidProjection(size, target, fittingDistance(world, size, point) / point.zoom, point);
});
