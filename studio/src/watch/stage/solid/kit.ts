// Makes models from coloured blocks. Each becomes one mesh, as every draw call counts in software.
import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  IcosahedronGeometry,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { OFF_COLOUR } from "../looks";

/** x is forwards, y is up. */
type Triple = readonly [number, number, number];

export type Part = BufferGeometry;

const PAINT = new MeshLambertMaterial({ vertexColors: true, flatShading: true });
const VEIL = new MeshLambertMaterial({
  vertexColors: true,
  flatShading: true,
  transparent: true,
  opacity: 0.35,
  depthWrite: false,
});
const GHOST = new MeshLambertMaterial({
  color: OFF_COLOUR,
  transparent: true,
  opacity: 0.55,
  flatShading: true,
});

function part(shape: BufferGeometry, [x, y, z]: Triple, colour: string): Part {
  const geometry = shape.index ? shape.toNonIndexed() : shape;
  const { r, g, b } = new Color(colour);
  const colours = new Float32Array(3 * geometry.getAttribute("position").count);
  for (let i = 0; i < colours.length; i += 3) colours.set([r, g, b], i);
  return geometry.setAttribute("color", new BufferAttribute(colours, 3)).translate(x, y, z);
}

/** Each shape stands on `foot`. */
export function box([length, height, width]: Triple, foot: Triple, colour: string): Part {
  return part(new BoxGeometry(length, height, width).translate(0, height / 2, 0), foot, colour);
}

/** A cylinder, cone or pyramid. With four sides, its faces look along the axes. */
export function column(
  [bottom, top, height]: Triple,
  sides: number,
  foot: Triple,
  colour: string,
): Part {
  const shape = new CylinderGeometry(top, bottom, height, sides).rotateY(Math.PI / sides);
  return part(shape.translate(0, height / 2, 0), foot, colour);
}

export function ball(radius: number, foot: Triple, colour: string): Part {
  return part(new IcosahedronGeometry(radius, 1).translate(0, radius, 0), foot, colour);
}

export function model(parts: Part[]): Mesh {
  return new Mesh(mergeGeometries(parts), PAINT);
}

/** Greys out what is dead, closed or not yet built. */
export function fade(mesh: Mesh, faded: boolean): void {
  mesh.material = faded ? GHOST : PAINT;
}

/** Lets whoever is within it or just behind it show through. */
export function veil(mesh: Mesh, veiled: boolean): void {
  mesh.material = veiled ? VEIL : PAINT;
}

/** Frees what the graphics card holds for an object and all within it. */
export function discard(object: Object3D): void {
  object.removeFromParent();
  object.traverse((child) => {
    if (!(child instanceof Mesh)) return;
    child.geometry.dispose();
    if ([PAINT, VEIL, GHOST].includes(child.material)) return;
    child.material.map?.dispose();
    child.material.dispose();
  });
}
