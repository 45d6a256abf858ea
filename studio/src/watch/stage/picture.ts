// All that a painter draws of one moment.
import { computed } from "@preact/signals";
import type { Beam, Body, Frame, Place } from "../../connection";
import { OVERLAYS } from "../../state/overlays";
import { frame } from "../../state/playback";
import { scene, selectedAgent, serial } from "../../state/session";
import { teamColour } from "../teams";
import { figureHeight } from "./looks";
import type { Projection } from "./projection";
import { viewCone } from "./walls";

export interface FadingBeam extends Beam {
  /** 1 in its own step, and then less. */
  strength: number;
  colour: string;
}

export interface Picture {
  frame: Frame;
  beams: FadingBeam[];
  selected: Body | undefined;
  cone: Place[] | null;
}

/** Draws one map in one theme. */
export interface Painter {
  readonly canvas: HTMLCanvasElement;
  paint(picture: Picture, projection: Projection, width: number, height: number): void;
  dispose(): void;
}

// A shot lasts one step, which is too short for the eye.
const AFTERGLOW_STEPS = 5;

let recent: { serial: number; frame: Frame }[] = [];

function glowingBeams(now: Frame): FadingBeam[] {
  const age = (then: Frame): number => now.step - then.step;
  recent = recent.filter(
    (old) => old.serial === serial.value && age(old.frame) > 0 && age(old.frame) < AFTERGLOW_STEPS,
  );
  recent.push({ serial: serial.value, frame: now });
  return recent.flatMap((old) =>
    old.frame.beams.map((beam) => ({
      ...beam,
      strength: 1 - age(old.frame) / AFTERGLOW_STEPS,
      colour: teamColour(now.bodies[beam.body ?? -1]?.team ?? null),
    })),
  );
}

const GOLDEN_ANGLE = 2.4;

/** Where characters may stand on one spot, each leans its own way, so that all can be seen. */
function spreadOut(bodies: readonly Body[], radius: number): Body[] {
  return bodies.map((body, index) => {
    const [x, y, z] = body.place;
    const others = bodies.filter((other) => other !== body && other.state === "alive");
    const gap = Math.min(...others.map(({ place }) => Math.hypot(place[0] - x, place[1] - y)));
    const lean = body.state === "alive" ? Math.max(0, radius - gap / 2) : 0;
    const angle = index * GOLDEN_ANGLE;
    return { ...body, place: [x + lean * Math.cos(angle), y + lean * Math.sin(angle), z] };
  });
}

export const picture = computed<Picture | null>(() => {
  const [now, world] = [frame.value, scene.value];
  if (!now || !world) return null;
  const bodies = spreadOut(now.bodies, figureHeight(world) / 3);
  const selected = bodies[selectedAgent.value ?? -1];
  const looks = selected?.state === "alive" && world.sight_range > 0 && OVERLAYS.cone.shown.value;
  return {
    frame: { ...now, bodies },
    beams: glowingBeams(now),
    selected,
    cone: looks ? viewCone(world, selected.place, selected.heading) : null,
  };
});
