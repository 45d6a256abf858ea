import {
  BufferGeometry,
  CanvasTexture,
  Color,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  SRGBColorSpace,
} from "three";
import type { Scene } from "../../../connection";
import type { Palette } from "../looks";
import { paintFloor, wallPath, wallRuns } from "../walls";

// Lower than a character, so that nobody is hidden behind one.
const WALL_HEIGHT = 0.55;
const MOST_TEXELS = 2048;

/** The walls' shadows are painted on once, which is far cheaper than casting them. */
function floor(world: Scene, palette: Palette): Mesh {
  const scale = Math.min(32, MOST_TEXELS / Math.max(world.width, world.height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(world.width * scale);
  canvas.height = Math.ceil(world.height * scale);
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.scale(canvas.width / world.width, canvas.height / world.height);
  paintFloor(pen, world, palette, scale);
  pen.shadowColor = "rgb(10 14 30 / 35%)";
  pen.shadowBlur = 0.5 * scale;
  pen.shadowOffsetX = 0.2 * scale;
  pen.shadowOffsetY = 0.12 * scale;
  pen.fillStyle = palette.wall;
  pen.fill(wallPath(world));
  const map = new CanvasTexture(canvas);
  map.colorSpace = SRGBColorSpace;
  const plane = new PlaneGeometry(world.width, world.height).rotateX(-Math.PI / 2);
  return new Mesh(
    plane.translate(world.width / 2, 0, world.height / 2),
    new MeshBasicMaterial({ map }),
  );
}

function walls(world: Scene, palette: Palette): Mesh {
  const corners: number[] = [];
  const colours: number[] = [];
  const face = (light: number, ...quad: number[][]): void => {
    const { r, g, b } = new Color(palette.wall).multiplyScalar(light);
    for (const corner of [0, 1, 2, 0, 2, 3]) {
      corners.push(...(quad[corner] ?? []));
      colours.push(r, g, b);
    }
  };
  const side = (light: number, x0: number, y0: number, x1: number, y1: number): void =>
    face(light, [x0, 0, y0], [x1, 0, y1], [x1, WALL_HEIGHT, y1], [x0, WALL_HEIGHT, y0]);
  for (const { x, y, length } of wallRuns(world)) {
    const [right, below, top] = [x + length, y + 1, WALL_HEIGHT];
    const isOpen = (row: number): boolean =>
      world.walls[row]?.slice(x, right).includes(".") ?? true;
    face(1.12, [x, top, y], [x, top, below], [right, top, below], [right, top, y]);
    side(0.75, x, y, x, below);
    side(0.45, right, below, right, y);
    if (isOpen(below)) side(0.58, x, below, right, below);
    if (isOpen(y - 1)) side(0.68, right, y, x, y);
  }
  const geometry = new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(corners, 3))
    .setAttribute("color", new Float32BufferAttribute(colours, 3));
  return new Mesh(geometry, new MeshBasicMaterial({ vertexColors: true }));
}

export function terrainModel(world: Scene, palette: Palette): Group {
  return new Group().add(floor(world, palette), walls(world, palette));
}
