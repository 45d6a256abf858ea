// The colours and signs of the world. An unknown game or thing gets a plain one.
import type { Scene, Thing, ThingKind } from "../../connection";
import type { Theme } from "../../state/theme";
import { teamColour } from "../teams";

export interface Palette {
  floor: string;
  /** Of every other cell. */
  tile: string;
  wall: string;
}

const palette = (floor: string, tile: string, wall: string): Palette => ({ floor, tile, wall });

const STONE = {
  light: palette("#f1f3f8", "#eaedf4", "#a3acc2"),
  dark: palette("#222838", "#262d3e", "#515c7a"),
};

const PALETTES = new Map<string, Record<Theme, Palette>>([
  [
    "ctf",
    {
      light: palette("#f5efe1", "#f0e9d8", "#bfae90"),
      dark: palette("#2b2b2c", "#303031", "#6b665d"),
    },
  ],
  [
    "workers",
    {
      light: palette("#dcebcb", "#d6e7c3", "#a7b1a3"),
      dark: palette("#1f2e25", "#223329", "#526058"),
    },
  ],
  [
    "stealth",
    {
      light: palette("#f2eff7", "#e8e3f1", "#aaa0c3"),
      dark: palette("#252235", "#2b273d", "#5b537c"),
    },
  ],
]);

export function paletteOf(world: Scene, theme: Theme): Palette {
  return (PALETTES.get(world.game) ?? STONE)[theme];
}

interface ThingLook {
  colour: string;
  /** A filled SVG path on a 24 by 24 grid. */
  sign: string;
}

export const THING_LOOKS: Record<ThingKind, ThingLook> = {
  weapon: { colour: "#7683a3", sign: "M3 7h18v5h-9l-2 7H5l2-7H3z" },
  ammo: { colour: "#b08a2e", sign: "M6 19V9l2.5-4L11 9v10zM13 19V9l2.5-4L18 9v10z" },
  health: { colour: "#d9485b", sign: "M9.5 4h5v5.5H20v5h-5.5V20h-5v-5.5H4v-5h5.5z" },
  armour: { colour: "#2a9d9f", sign: "m12 3 8 3c0 8-2 12-8 15-6-3-8-7-8-15z" },
  power: { colour: "#9160e0", sign: "M14 2 5 14h6l-1 8 9-12h-6z" },
  projectile: { colour: "#ff5a36", sign: "" },
  flag: { colour: "#e0359b", sign: "M6 3h2v1h12l-3 5 3 5H8v7H6z" },
  building: { colour: "#8b6b4a", sign: "m12 3 10 9h-3v8h-5v-6h-4v6H5v-8H2z" },
  base: { colour: "#8990a3", sign: "" },
};

const KNIFE: ThingLook = {
  colour: "#7683a3",
  sign: "M22 2c0 6-4 10-9 13l-2-2-7 8-2-2 7-7-2-2 1-1 2 2z",
};

export const OFF_COLOUR = "#8b909c";

/** In 3D a building stands behind its place, so that whoever works there is at the door. */
export const BUILDING_SETBACK = 1.2;

export function lookOf(thing: Thing): ThingLook {
  const look = thing.name === "knife" ? KNIFE : (THING_LOOKS[thing.kind] ?? THING_LOOKS.power);
  if (thing.off) return { ...look, colour: OFF_COLOUR };
  // A flag keeps its own colour, or it would be lost among its defenders.
  const owned = thing.team !== null && (thing.kind === "building" || thing.kind === "base");
  return owned ? { ...look, colour: teamColour(thing.team) } : look;
}

/** Characters are drawn larger than life, so that they can be told apart on a whole map. */
export function figureHeight(world: Scene): number {
  return Math.max(world.body_height, Math.min(1.6, Math.max(world.width, world.height) / 21));
}

/** In the top-down view. */
export function figureRadius(world: Scene, scale: number): number {
  return Math.max(world.body_radius, Math.min(0.42, figureHeight(world) / 3.2), 5 / scale);
}
