import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { ThingKind } from "../../connection";
import { OVERLAYS } from "../../state/overlays";
import { Button, type Choice, Segmented } from "../../ui";
import { THING_LOOKS } from "./looks";
import { canSteer, played, toggleControl } from "./steering";
import { type Camera, camera, chosenCamera, hasWebGl, resetViewpoint } from "./view";

const LISTED_KINDS: readonly ThingKind[] = ["weapon", "ammo", "health", "armour", "power", "flag"];

export function chooseCamera(chosen: Camera): void {
  chosenCamera.value = chosen;
  resetViewpoint();
}

function cameraChoices(): Choice<Camera>[] {
  const lack = hasWebGl.value ? undefined : "3D needs WebGL, which this browser does not offer";
  const disabled = !hasWebGl.value;
  return [
    { id: "orbit", title: "Orbit", disabled, hint: lack ?? "The whole map in 3D (1)" },
    { id: "follow", title: "Follow", disabled, hint: lack ?? "Stay with the selected agent (2)" },
    { id: "top", title: "Top-down", hint: "The map from above (3)" },
  ];
}

function Legend(): JSX.Element {
  return (
    <ul class="plain-list legend muted">
      {["sees", "remembers"].map((kind) => (
        <li key={kind}>
          <svg class="lines" viewBox="0 0 16 16" aria-hidden="true">
            <g class={kind}>
              <line x1={0} y1={8} x2={16} y2={8} />
            </g>
          </svg>
          {kind}
        </li>
      ))}
      {LISTED_KINDS.map((kind) => (
        <li key={kind}>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d={THING_LOOKS[kind].sign} fill={THING_LOOKS[kind].colour} />
          </svg>
          {kind}
        </li>
      ))}
    </ul>
  );
}

function OverlayChoices(): JSX.Element {
  return (
    <fieldset class="overlay-choices floating" aria-label="Overlays">
      {Object.values(OVERLAYS).map(({ title, shown }) => (
        <label key={title} class="check">
          <input
            type="checkbox"
            checked={shown.value}
            onChange={(event) => {
              shown.value = event.currentTarget.checked;
            }}
          />
          {title}
        </label>
      ))}
      <Legend />
    </fieldset>
  );
}

function OverlayMenu(): JSX.Element {
  const [open, setOpen] = useState(false);
  const menu = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const closeIfAway = (event: Event): void => {
      const escapes = event instanceof KeyboardEvent && event.key === "Escape";
      const isAway = event.type !== "keydown" && !menu.current?.contains(event.target as Node);
      if (escapes || isAway) setOpen(false);
    };
    const listening = new AbortController();
    for (const kind of ["pointerdown", "focusin", "keydown"])
      addEventListener(kind, closeIfAway, listening);
    return () => listening.abort();
  }, []);
  return (
    <div ref={menu} class="overlay-menu">
      <Button icon="layers" pressed={open} onClick={() => setOpen(!open)}>
        Overlays
      </Button>
      {open && <OverlayChoices />}
    </div>
  );
}

export function Toolbar(): JSX.Element {
  return (
    <div class="stage-tools">
      <Segmented
        label="Camera"
        choices={cameraChoices()}
        chosen={camera.value}
        onChoose={chooseCamera}
      />
      <Button
        icon="fit"
        label="Reset the camera"
        hint="Reset the camera (0)"
        onClick={resetViewpoint}
      />
      <OverlayMenu />
      <span class="spacer" />
      {canSteer.value && (
        <Button
          icon="gamepad"
          look={played.value === null ? "plain" : "primary"}
          hint="Play the selected agent yourself, or give it back to its brain (T)"
          onClick={toggleControl}
        >
          {played.value === null ? "Take over" : "Hand back"}
        </Button>
      )}
    </div>
  );
}
