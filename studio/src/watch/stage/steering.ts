// Turns keys and the mouse into the inputs that play a character.
import { computed, effect } from "@preact/signals";
import { connection } from "../../connection";
import { reportError } from "../../state/notices";
import { frame, play, playing, setSpeed } from "../../state/playback";
import { playState, scene, selectedAgent, serial } from "../../state/session";
import { isTaken } from "../../state/shortcuts";
import { takesInputs } from "./Orders";
import { picture } from "./picture";
import { projection } from "./projection";
import { camera, viewpoint } from "./view";

type Direction = readonly [right: number, down: number];

// By their place on the keyboard, whatever its layout.
const MOVE_KEYS = new Map<string, Direction>(
  Object.entries({ KeyW: [0, -1], KeyA: [-1, 0], KeyS: [0, 1], KeyD: [1, 0] }),
);
const AIM_KEYS = new Map<string, Direction>(
  Object.entries({ ArrowUp: [0, -1], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowRight: [1, 0] }),
);
const ONCE_KEYS = new Map(Object.entries({ KeyE: "act", KeyQ: "switch" }));
const FIRE_KEY = "KeyF";
export const FIRE_BUTTON = "MouseLeft";

const AT_REST = { move: "none", fire: "off" };

export const canSteer = computed(() => takesInputs.value && scene.value?.steerable === true);

/** The selected agent, if a person plays it. */
export const played = computed(() =>
  canSteer.value && frame.value?.bodies[selectedAgent.value ?? -1]?.played
    ? selectedAgent.value
    : null,
);

/** While the match is paused or its past is shown, keys and the mouse have their usual meaning. */
export const steered = computed(() =>
  playing.value && playState.value?.step === playState.value?.last_step ? played.value : null,
);

function send(verb: string, agent: number, argument = ""): Promise<unknown> {
  return connection
    .call("input", { text: `${verb} ${agent + 1} ${argument}`.trim() })
    .catch(reportError);
}

const held = new Set<string>();
let pointer: { x: number; y: number } | null = null;
// What the body was last told, so that the replay holds only changes.
let told: Record<string, string> = {};
let releasing = false;

export async function toggleControl(): Promise<void> {
  const agent = selectedAgent.value;
  if (agent === null || !canSteer.value) return;
  // Any later input would take control again.
  releasing = played.value !== null;
  told = { ...AT_REST };
  await send(releasing ? "release" : "control", agent);
  // Nobody can steer at more than real time.
  if (!releasing && (playState.value?.speed ?? 1) > 1) await setSpeed(1);
  await play();
}

const degrees = (radians: number): string =>
  String((Math.round((radians * 180) / Math.PI) + 360) % 360);

/** Up means up the screen, however the camera has been turned. */
function heldAngle(keys: ReadonlyMap<string, Direction>): string | undefined {
  const sum = (axis: 0 | 1): number =>
    [...held].reduce((total, key) => total + (keys.get(key)?.[axis] ?? 0), 0);
  if (sum(0) === 0 && sum(1) === 0) return undefined;
  const turned = camera.peek() === "top" ? 0 : viewpoint.peek().yaw;
  return degrees(Math.atan2(sum(1), sum(0)) - (turned % (2 * Math.PI)) + 2 * Math.PI);
}

function pointerAngle(): string | undefined {
  const from = picture.peek()?.selected?.place;
  const chest = (scene.peek()?.body_height ?? 0) / 2;
  const to = pointer && projection.peek()?.toPlace(pointer.x, pointer.y, chest);
  return from && to ? degrees(Math.atan2(to[1] - from[1], to[0] - from[0])) : undefined;
}

function tell(agent: number, wishes: Record<string, string | undefined>): void {
  for (const [verb, argument] of Object.entries(wishes)) {
    if (argument === undefined || told[verb] === argument) continue;
    told[verb] = argument;
    send(verb, agent, argument);
  }
}

function steer(): void {
  const agent = steered.peek();
  if (agent === null || releasing) return;
  const move = heldAngle(MOVE_KEYS);
  const fires = held.has(FIRE_KEY) || held.has(FIRE_BUTTON);
  const aim = heldAngle(AIM_KEYS) ?? pointerAngle() ?? (fires ? undefined : move);
  tell(agent, { move: move ?? "none", aim, fire: fires ? "on" : "off" });
}

export function hold(key: string, down: boolean): void {
  if (down) held.add(key);
  else held.delete(key);
  steer();
}

/** The next frame aims there. */
export function aimAt(place: { x: number; y: number } | null): void {
  pointer = place;
}

function onKeyDown(event: KeyboardEvent): void {
  const agent = steered.peek();
  if (agent === null || event.ctrlKey || event.metaKey || isTaken(event)) return;
  const verb = ONCE_KEYS.get(event.code);
  const isHeld = MOVE_KEYS.has(event.code) || AIM_KEYS.has(event.code) || event.code === FIRE_KEY;
  if (!verb && !isHeld) return;
  event.preventDefault();
  if (AIM_KEYS.has(event.code)) pointer = null;
  if (isHeld) hold(event.code, true);
  else if (verb && !event.repeat) send(verb, agent);
}

// Before the page's shortcuts, which also want the arrows.
document.addEventListener("keydown", onKeyDown);
addEventListener("keyup", (event) => hold(event.code, false));
addEventListener("blur", () => {
  held.clear();
  steer();
});

// A body that is left for another must not run and fire for ever.
effect(() => {
  const [agent, match] = [selectedAgent.value, serial.value];
  told = { ...AT_REST };
  return () => {
    const stillPlayed = agent !== null && frame.peek()?.bodies[agent]?.played && canSteer.peek();
    if (stillPlayed && serial.peek() === match) tell(agent, AT_REST);
  };
});

effect(() => {
  if (played.value === null) releasing = false;
  if (frame.value && steered.value !== null) steer();
});
