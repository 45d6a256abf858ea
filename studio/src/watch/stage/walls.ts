// The geometry of a map's walls, as both painters need it.
import type { Place, Scene } from "../../connection";
import type { Palette } from "./looks";

export interface Run {
  x: number;
  y: number;
  length: number;
}

/** Each unbroken stretch of wall along a row. */
export function wallRuns(world: Scene): Run[] {
  return world.walls.flatMap((row, y) =>
    [...row.matchAll(/#+/g)].map((run) => ({ x: run.index, y, length: run[0].length })),
  );
}

export function wallPath(world: Scene): Path2D {
  const path = new Path2D();
  for (const { x, y, length } of wallRuns(world)) path.rect(x, y, length, 1);
  return path;
}

/** Paints the floor in units of cells, with `scale` pixels in each. */
export function paintFloor(
  pen: CanvasRenderingContext2D,
  world: Scene,
  { floor, tile }: Palette,
  scale: number,
): void {
  pen.fillStyle = floor;
  pen.fillRect(0, 0, world.width, world.height);
  if (scale < 6) return;
  const tiles = new OffscreenCanvas(2, 2);
  const tiler = tiles.getContext("2d") as OffscreenCanvasRenderingContext2D;
  tiler.fillStyle = tile;
  tiler.fillRect(0, 0, 1, 1);
  tiler.fillRect(1, 1, 1, 1);
  pen.imageSmoothingEnabled = false;
  pen.fillStyle = pen.createPattern(tiles, "repeat") ?? floor;
  pen.fillRect(0, 0, world.width, world.height);
}

/** How far a line runs from (x, y) before it meets a wall or the map's edge. */
function clearDistance(world: Scene, [x, y]: Place, angle: number): number {
  const [across, down] = [Math.cos(angle), Math.sin(angle)];
  let [column, row] = [Math.floor(x), Math.floor(y)];
  let distance = 0;
  while (distance < world.sight_range && world.walls[row]?.[column] === ".") {
    const toColumn = across === 0 ? Infinity : (column + (across > 0 ? 1 : 0) - x) / across;
    const toRow = down === 0 ? Infinity : (row + (down > 0 ? 1 : 0) - y) / down;
    distance = Math.min(toColumn, toRow);
    if (toColumn < toRow) column += Math.sign(across);
    else row += Math.sign(down);
  }
  return Math.min(distance, world.sight_range);
}

export const CONE_RAYS = 240;

/** The outline of a view cone, cut off by walls, starting at its tip. It decides nothing. */
export function viewCone(world: Scene, from: Place, heading: number): Place[] {
  const rim = Array.from({ length: CONE_RAYS }, (_, ray): Place => {
    const angle = heading + world.field_of_view * (ray / (CONE_RAYS - 1) - 0.5);
    const distance = clearDistance(world, from, angle);
    return [from[0] + distance * Math.cos(angle), from[1] + distance * Math.sin(angle), 0];
  });
  return [[from[0], from[1], 0], ...rim];
}
