import "./stage.css";
import type { JSX } from "preact";
import { scene } from "../../state/session";
import { type Shortcut, useShortcuts } from "../../state/shortcuts";
import { Keys } from "../../ui";
import { Results, resultsOpen, toggleResults } from "../Results";
import { Labels } from "./Labels";
import { Lines } from "./Lines";
import { Orders, takesOrders } from "./Orders";
import { drag, overSomething, pointerHandlers } from "./pointing";
import { canSteer, played, steered, toggleControl } from "./steering";
import { chooseCamera, Toolbar } from "./Toolbar";
import { camera, hasWebGl, resetViewpoint, zoomBy } from "./view";
import { World } from "./World";

const KEY_PIXELS = 30;

function dragByKey(key: string): void {
  const letter = key.slice(-1);
  const towards = (back: string, on: string): number =>
    KEY_PIXELS * (Number(letter === back) - Number(letter === on));
  drag(towards("j", "l"), towards("i", "k"), key.startsWith("Shift"));
}

const VIEW_KEYS: readonly Shortcut[] = [
  { keys: ["1"], does: "Orbit", run: () => chooseCamera("orbit") },
  { keys: ["2"], does: "Follow", run: () => chooseCamera("follow") },
  { keys: ["3"], does: "Top-down", run: () => chooseCamera("top") },
  { keys: ["i", "j", "k", "l"], does: "Turn the camera", run: dragByKey },
  { keys: ["Shift+i", "Shift+j", "Shift+k", "Shift+l"], does: "Slide", run: dragByKey },
  { keys: ["z", "x"], does: "Zoom in or out", run: (key) => zoomBy(key === "z" ? 1.2 : 1 / 1.2) },
  { keys: ["0"], does: "Reset the camera", run: resetViewpoint },
  { keys: ["r"], does: "Statistics", run: toggleResults },
];

// steering.ts handles these itself, since it needs to know how long they are held.
const STEERING_KEYS: readonly Shortcut[] = [
  { keys: ["w", "a", "s", "d"], does: "Move" },
  { keys: ["Mouse", "Arrows"], does: "Aim" },
  { keys: ["Click", "f"], does: "Fire" },
  { keys: ["e"], does: "Act" },
  { keys: ["q"], does: "Next weapon" },
];

function SteeringKeys(): null {
  useShortcuts("Playing a character", [
    { keys: ["t"], does: "Take over, or hand back", run: toggleControl },
    ...STEERING_KEYS,
  ]);
  return null;
}

function advice(): string {
  if (played.value !== null) return "You play this agent while the match runs live.";
  const click = takesOrders.value
    ? "Click a worker, then a building, to give an order or switch it off."
    : "Click a character to select it.";
  const move = camera.value === "top" ? "Drag to slide" : "Drag to turn";
  return `${click} ${move}, scroll to zoom.${hasWebGl.value ? "" : " This browser offers no 3D."}`;
}

function Hint(): JSX.Element {
  if (steered.value === null) return <p class="stage-hint muted ellipsis">{advice()}</p>;
  return (
    <p class="steering-keys floating">
      {STEERING_KEYS.map(({ keys, does }) => (
        <span key={does}>
          <Keys keys={keys} /> {does}
        </span>
      ))}
    </p>
  );
}

function Surface(): JSX.Element {
  const idle = overSomething.value ? "pointer" : "grab";
  return (
    <div
      class="layer surface"
      role="img"
      aria-label={`The map ${scene.value?.map}`}
      style={{ cursor: steered.value === null ? idle : "crosshair" }}
      {...pointerHandlers}
    />
  );
}

/** The world, with all that is drawn over it. */
export function Stage(): JSX.Element {
  useShortcuts("View", VIEW_KEYS);
  return (
    <section class="stage" aria-label="World">
      <World />
      <Lines />
      <Surface />
      <Toolbar />
      <Labels />
      <Hint />
      <Orders />
      {resultsOpen.value && <Results />}
      {canSteer.value && <SteeringKeys />}
    </section>
  );
}
