// Paints the world from above, on a 2D canvas.
import type { Body, Place, Scene, Thing } from "../../connection";
import type { Theme } from "../../state/theme";
import { teamColour, teamOutline } from "../teams";
import { figureRadius, lookOf, type Palette, paletteOf } from "./looks";
import type { FadingBeam, Painter, Picture } from "./picture";
import { FlatProjection, type Projection } from "./projection";
import { paintFloor, wallPath } from "./walls";

type Pen = CanvasRenderingContext2D;

const DISC = new Path2D("M1 0A1 1 0 1 0-1 0 1 1 0 1 0 1 0");
const NOSE = new Path2D("M1.9 0 1.05.5v-1z");
const CROSS = new Path2D("M-.6-.6.6.6M.6-.6-.6.6");

export function thingRadius({ kind }: Thing): number {
  if (kind === "building") return 0.75;
  if (kind === "flag") return 0.45;
  return kind === "projectile" ? 0.14 : 0.35;
}

/** Runs `draw` with the origin at `place`, and `size` cells as the unit. */
function at(pen: Pen, [x, y]: Place, size: number, draw: () => void): void {
  pen.save();
  pen.translate(x, y);
  pen.scale(size, size);
  draw();
  pen.restore();
}

function paintThing(pen: Pen, thing: Thing): void {
  const { colour, sign } = lookOf(thing);
  const stands = thing.kind === "building" || thing.kind === "flag";
  // What is carried is drawn to one side, so that it does not hide its carrier.
  const [x, y, z] = thing.place;
  at(pen, [thing.kind === "flag" ? x + z : x, y, 0], thingRadius(thing), () => {
    pen.fillStyle = colour;
    // Only what stands out gets a disc, or items would look like characters.
    if (stands || !sign) pen.fill(DISC);
    if (stands) pen.fillStyle = "#ffffff";
    const size = stands ? 1 / 17 : 1 / 11;
    pen.scale(size, size);
    pen.translate(-12, -12);
    pen.fill(new Path2D(sign));
  });
}

function paintBase(pen: Pen, base: Thing, scale: number): void {
  const [x, y] = base.place;
  const [width, depth] = base.size ?? [0, 0];
  const { colour } = lookOf(base);
  pen.fillStyle = `${colour}24`;
  pen.strokeStyle = colour;
  pen.lineWidth = 1.5 / scale;
  pen.fillRect(x - width / 2, y - depth / 2, width, depth);
  pen.strokeRect(x - width / 2, y - depth / 2, width, depth);
}

function paintBeam(
  pen: Pen,
  { from, to, radius, strength, colour }: FadingBeam,
  scale: number,
): void {
  pen.globalAlpha = radius > 0 ? 0.4 * strength : strength;
  pen.fillStyle = colour;
  pen.strokeStyle = colour;
  pen.lineWidth = 2 / scale;
  if (radius === 0) pen.stroke(new Path2D(`M${from[0]} ${from[1]}L${to[0]} ${to[1]}`));
  at(pen, to, radius || 3 / scale, () => pen.fill(DISC));
  pen.globalAlpha = 1;
}

function paintCone(pen: Pen, cone: readonly Place[], colour: string): void {
  pen.beginPath();
  for (const [x, y] of cone) pen.lineTo(x, y);
  pen.fillStyle = `${colour}2e`;
  pen.fill();
}

export class FlatPainter implements Painter {
  readonly canvas = document.createElement("canvas");
  private readonly walls: Path2D;
  private readonly palette: Palette;
  private readonly ink: string;
  // The floor and walls as last seen, since a large map's path is slow to fill.
  private readonly terrain = document.createElement("canvas");
  private terrainView: Projection | null = null;

  constructor(
    private readonly world: Scene,
    theme: Theme,
  ) {
    this.walls = wallPath(world);
    this.palette = paletteOf(world, theme);
    this.ink = theme === "dark" ? "#ffffff" : "#1b2030";
  }

  paint(picture: Picture, view: Projection, width: number, height: number): void {
    if (!(view instanceof FlatProjection)) return;
    if (view !== this.terrainView) this.paintTerrain(view, width, height);
    const pen = this.canvas.getContext("2d") as Pen;
    pen.resetTransform();
    pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    pen.drawImage(this.terrain, 0, 0);
    this.useCells(pen, view);
    const { frame, selected, cone } = picture;
    if (cone && selected) paintCone(pen, cone, teamColour(selected.team));
    for (const thing of frame.things) {
      if (thing.kind === "base") paintBase(pen, thing, view.scale);
      else if (thing.kind !== "flag") paintThing(pen, thing);
    }
    const lying = frame.bodies.filter(({ state }) => state !== "alive");
    const standing = frame.bodies.filter(({ state }) => state === "alive");
    for (const body of [...lying, ...standing])
      this.paintBody(pen, body, body === selected, view.scale);
    for (const thing of frame.things) if (thing.kind === "flag") paintThing(pen, thing);
    for (const beam of picture.beams) paintBeam(pen, beam, view.scale);
  }

  dispose(): void {
    this.canvas.remove();
  }

  private useCells(pen: Pen, { scale, left, top }: FlatProjection): void {
    const ratio = devicePixelRatio;
    pen.setTransform(scale * ratio, 0, 0, scale * ratio, left * ratio, top * ratio);
  }

  private paintTerrain(view: FlatProjection, width: number, height: number): void {
    for (const canvas of [this.canvas, this.terrain]) {
      canvas.width = Math.ceil(width * devicePixelRatio);
      canvas.height = Math.ceil(height * devicePixelRatio);
    }
    const pen = this.terrain.getContext("2d") as Pen;
    this.useCells(pen, view);
    paintFloor(pen, this.world, this.palette, view.scale);
    pen.fillStyle = this.palette.wall;
    pen.fill(this.walls);
    this.terrainView = view;
  }

  private paintBody(pen: Pen, body: Body, isSelected: boolean, scale: number): void {
    at(pen, body.place, figureRadius(this.world, scale), () => {
      pen.lineJoin = "round";
      pen.lineWidth = 0.18;
      pen.strokeStyle = this.ink;
      if (isSelected) pen.stroke(new Path2D("M1.6 0A1.6 1.6 0 1 0-1.6 0 1.6 1.6 0 1 0 1.6 0"));
      if (body.state !== "alive") {
        pen.lineWidth = 0.35;
        pen.strokeStyle = teamColour(body.team);
        pen.stroke(CROSS);
        return;
      }
      pen.rotate(body.heading);
      pen.fillStyle = this.ink;
      pen.fill(NOSE);
      pen.rotate(-body.heading);
      const outline = new Path2D(teamOutline(body.team));
      pen.fillStyle = teamColour(body.team);
      pen.strokeStyle = "#ffffff";
      pen.fill(outline);
      pen.stroke(outline);
    });
  }
}
