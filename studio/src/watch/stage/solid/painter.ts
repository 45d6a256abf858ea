// Paints the world in 3D, with three.js.
import { DirectionalLight, HemisphereLight, type Mesh, Scene as Space, WebGLRenderer } from "three";
import type { Body, Scene, Thing } from "../../../connection";
import { notify } from "../../../state/notices";
import type { Theme } from "../../../state/theme";
import { BUILDING_SETBACK, figureHeight, paletteOf } from "../looks";
import type { Painter, Picture } from "../picture";
import { type Projection, SolidProjection, toVector } from "../projection";
import { hasWebGl } from "../view";
import { Effects } from "./effects";
import { Figure } from "./figure";
import { discard, veil } from "./kit";
import { terrainModel } from "./terrain";
import { thingModel } from "./things";

let shared: WebGLRenderer | undefined;

/** The one renderer, since a browser allows few. Undefined where there is no WebGL. */
export function webGlRenderer(): WebGLRenderer | undefined {
  if (shared) return shared;
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("webgl2", { antialias: true });
  if (!context) return undefined;
  canvas.addEventListener("webglcontextlost", () => {
    hasWebGl.value = false;
    notify("The browser stopped the 3D view, so this is the view from above.");
  });
  canvas.addEventListener("webglcontextrestored", () => {
    hasWebGl.value = true;
  });
  shared = new WebGLRenderer({ canvas, context, alpha: true });
  return shared;
}

const isArmed = ({ holding, ammo }: Body): boolean => ammo >= 0 || /gun|rifle|knife/.test(holding);

// Characters walk through buildings, which are only scenery. One at the door is in plain sight.
const hides = ({ place: [x, y] }: Thing, { place }: Body): boolean =>
  Math.hypot(place[0] - x, place[1] - (y - 1.5 * BUILDING_SETBACK)) < 1.1 * BUILDING_SETBACK;

export class SolidPainter implements Painter {
  readonly canvas: HTMLCanvasElement;
  private readonly space = new Space();
  private readonly effects: Effects;
  private readonly figures: Figure[] = [];
  /** By all that decides how a thing looks. */
  private things = new Map<string, Mesh>();
  private size = "";

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly world: Scene,
    theme: Theme,
  ) {
    this.canvas = renderer.domElement;
    this.effects = new Effects(figureHeight(world), theme === "dark" ? "#ffffff" : "#1b2030");
    const sun = new DirectionalLight("#ffffff", 1.5);
    sun.position.set(-2, 4, 2.5);
    const sky = new HemisphereLight("#ffffff", "#8890a8", 1.9);
    this.space.add(sun, sky, terrainModel(world, paletteOf(world, theme)), this.effects);
  }

  paint(picture: Picture, view: Projection, width: number, height: number): void {
    if (!(view instanceof SolidProjection)) return;
    const ratio = Math.min(devicePixelRatio, 2);
    if (this.size !== `${width} ${height} ${ratio}`)
      this.renderer.setDrawingBufferSize(width, height, ratio);
    this.size = `${width} ${height} ${ratio}`;
    for (const [index, body] of picture.frame.bodies.entries()) this.figure(index, body).pose(body);
    this.placeThings(picture.frame.things, picture.frame.bodies);
    this.effects.show(picture);
    this.renderer.render(this.space, view.lens);
  }

  dispose(): void {
    discard(this.space);
    this.canvas.remove();
  }

  private figure(index: number, { team }: Body): Figure {
    const known = this.figures[index];
    if (known) return known;
    const figure = new Figure(team, isArmed);
    figure.scale.setScalar(figureHeight(this.world));
    this.figures[index] = figure;
    this.space.add(figure);
    return figure;
  }

  private placeThings(things: readonly Thing[], bodies: readonly Body[]): void {
    const gone = this.things;
    this.things = new Map();
    for (const thing of things) {
      const key = `${thing.id} ${thing.name} ${thing.team} ${thing.off}`;
      const mesh = gone.get(key) ?? thingModel(thing, figureHeight(this.world));
      gone.delete(key);
      mesh.position.copy(toVector(thing.place));
      if (thing.kind === "building" && !thing.off)
        veil(
          mesh,
          bodies.some((body) => hides(thing, body)),
        );
      this.things.set(key, mesh);
      if (!mesh.parent) this.space.add(mesh);
    }
    for (const mesh of gone.values()) discard(mesh);
  }
}
