// The models of items, flags and buildings.
import type { Mesh } from "three";
import type { Thing, ThingKind } from "../../../connection";
import { BUILDING_SETBACK, lookOf } from "../looks";
import { ball, box, column, fade, model, type Part } from "./kit";

const WHITE = "#f7f5f0";
const DARK = "#343a4a";
const WOOD = "#8b6b4a";
const STONE = "#a9adb8";
const KERB = 0.14;

const ITEMS: Record<Exclude<ThingKind, "building" | "base">, (colour: string) => Part[]> = {
  weapon: (colour) => [
    box([0.8, 0.14, 0.14], [0, 0.42, 0], colour),
    box([0.34, 0.2, 0.18], [-0.16, 0.37, 0], colour),
    box([0.14, 0.26, 0.12], [-0.26, 0.14, 0], DARK),
  ],
  ammo: (colour) => [
    box([0.42, 0.18, 0.26], [0, 0, 0], colour),
    ...[-0.12, 0, 0.12].map((x) => column([0.05, 0.02, 0.18], 6, [x, 0.18, 0], "#f0cf72")),
  ],
  health: (colour) => [
    box([0.44, 0.2, 0.44], [0, 0, 0], WHITE),
    box([0.46, 0.22, 0.13], [0, 0, 0], colour),
    box([0.13, 0.22, 0.46], [0, 0, 0], colour),
  ],
  armour: (colour) => [
    column([0.04, 0.28, 0.3], 5, [0, 0.08, 0], colour),
    column([0.28, 0.28, 0.22], 5, [0, 0.38, 0], colour),
  ],
  power: (colour) => [
    column([0, 0.17, 0.22], 4, [0, 0.1, 0], colour),
    column([0.17, 0, 0.22], 4, [0, 0.32, 0], colour),
  ],
  projectile: (colour) => [ball(0.14, [0, -0.14, 0], colour)],
  flag: (colour) => [
    column([0.04, 0.04, 2], 6, [0, 0, 0], STONE),
    ball(0.09, [0, 1.97, 0], "#f0cf72"),
    box([0.95, 0.62, 0.06], [0.5, 1.32, 0], colour),
    box([0.95, 0.13, 0.08], [0.5, 1.57, 0], WHITE),
  ],
};

const knife = (colour: string): Part[] => [
  box([0.26, 0.06, 0.09], [-0.27, 0.3, 0], WOOD),
  box([0.05, 0.08, 0.24], [-0.13, 0.29, 0], DARK),
  column([0.1, 0, 0.55], 4, [0, 0, 0], colour)
    .scale(0.4, 1, 1.2)
    .rotateZ(-Math.PI / 2)
    .translate(-0.12, 0.33, 0),
];

const house = (roof: string): Part[] => [
  box([1.4, 0.85, 1.4], [0, 0, 0], WHITE),
  column([1.2, 0, 0.8], 4, [0, 0.85, 0], roof),
  box([0.34, 0.55, 0.06], [0, 0, 0.7], WOOD),
];

const tree = (x: number, z: number, size: number): Part[] => [
  column([0.1, 0.1, 0.3], 5, [x, 0, z], WOOD),
  column([0.5 * size, 0.14, 0.8 * size], 7, [x, 0.25, z], "#3f8f5a"),
  column([0.36 * size, 0, 0.8 * size], 7, [x, 0.25 + 0.55 * size, z], "#4fa56a"),
];

const BUILDINGS = new Map<string, (roof: string) => Part[]>(
  Object.entries({
    forest: () => [...tree(-0.55, 0.15, 1), ...tree(0.1, -0.4, 1.25), ...tree(0.6, 0.3, 0.9)],
    gold_mine: () => [
      column([1.05, 0.35, 1.1], 6, [0, 0, 0], STONE),
      box([0.5, 0.55, 0.5], [0, 0, 0.68], DARK),
      ball(0.2, [0.7, 0, 0.75], "#f2c230"),
      ball(0.24, [0, 1, 0], "#f2c230"),
    ],
    farm: () => [
      box([1.9, 0.05, 1.5], [0, 0, 0], WOOD),
      ...[0, 0.3, 0.6].map((z) => box([1.7, 0.22, 0.15], [0, 0, z], "#d9c455")),
      box([0.9, 0.6, 0.55], [-0.3, 0, -0.45], "#c4544a"),
      column([0.7, 0, 0.45], 4, [-0.3, 0.6, -0.45], WHITE),
    ],
    magic_tower: () => [
      column([0.55, 0.42, 1.4], 8, [0, 0, 0], WHITE),
      column([0.65, 0, 0.9], 8, [0, 1.4, 0], "#9160e0"),
      box([0.28, 0.5, 0.1], [0, 0, 0.48], WOOD),
    ],
    laboratory: () => [
      column([0.8, 0.8, 0.8], 10, [0, 0, 0], WHITE),
      ball(0.66, [0, 0.2, 0], "#2a9d9f"),
      column([0.1, 0.1, 1.6], 6, [0.6, 0, -0.2], STONE),
    ],
    armory: () => [
      box([1.4, 1, 1.3], [0, 0, 0], STONE),
      ...[-0.55, 0.55].flatMap((x) =>
        [-0.5, 0.5].map((z) => box([0.42, 1.35, 0.42], [x, 0, z], "#68738f")),
      ),
      box([0.4, 0.6, 0.06], [0, 0, 0.65], DARK),
    ],
    shop: () => [
      box([1.4, 0.9, 1.1], [0, 0, 0], WHITE),
      ...[-2, -1, 0, 1, 2].map((i) =>
        box([0.32, 0.16, 1.5], [0.32 * i, 0.9, 0.1], i % 2 ? WHITE : "#d9485b"),
      ),
      box([1, 0.4, 0.06], [0, 0.3, 0.55], DARK),
    ],
    depot: () => [...house("#56627f"), box([0.42, 0.42, 0.42], [0.95, 0, 0.5], WOOD)],
    shrine: (roof: string) => [
      box([1.4, 0.15, 1.4], [0, 0, 0], STONE),
      ...[-0.48, 0.48].flatMap((x) =>
        [-0.48, 0.48].map((z) => column([0.1, 0.1, 1], 6, [x, 0, z], WHITE)),
      ),
      column([1.05, 0, 0.5], 4, [0, 1, 0], roof),
    ],
  }),
);

function building(thing: Thing): Mesh {
  const mesh = model((BUILDINGS.get(thing.name) ?? house)(lookOf(thing).colour));
  fade(mesh, thing.off);
  mesh.geometry.scale(1.2, 1.2, 1.2).translate(0, 0, -BUILDING_SETBACK);
  return mesh;
}

// A low kerb, which hides nothing that lies within it.
function base(thing: Thing): Mesh {
  const [width, depth] = thing.size ?? [0, 0];
  const { colour } = lookOf(thing);
  return model(
    [-0.5, 0.5].flatMap((side) => [
      box([width + KERB, 0.06, KERB], [0, 0, side * depth], colour),
      box([KERB, 0.06, depth + KERB], [side * width, 0, 0], colour),
    ]),
  );
}

/** Items are drawn in proportion to the characters, who are `scale` cells tall. */
export function thingModel(thing: Thing, scale: number): Mesh {
  if (thing.kind === "building") return building(thing);
  if (thing.kind === "base") return base(thing);
  const parts = thing.name === "knife" ? knife : (ITEMS[thing.kind] ?? ITEMS.power);
  const mesh = model(parts(lookOf(thing).colour));
  mesh.scale.setScalar(scale);
  return mesh;
}
