// The selected agent's route, and lines to whom it perceives.
import type { JSX } from "preact";
import type { Body, Place } from "../../connection";
import { OVERLAYS } from "../../state/overlays";
import { teamColour } from "../teams";
import { picture } from "./picture";
import { type Projection, projection } from "./projection";

const onFloor = ([x, y]: Place): Place => [x, y, 0];

function Route({ body, view }: { body: Body; view: Projection }): JSX.Element | null {
  const places = [body.place, ...body.route, ...(body.goal ? [body.goal] : [])];
  const pixels = places.flatMap((place) => view.toPixel(onFloor(place)) ?? []);
  const end = pixels.at(-1);
  if (!end || places.length < 2) return null;
  return (
    <g class="route" style={{ color: teamColour(body.team) }}>
      {/* From the goal back, so that the dots keep still as the agent walks. */}
      <polyline
        points={pixels
          .map(({ x, y }) => `${x},${y}`)
          .reverse()
          .join(" ")}
      />
      <circle cx={end.x} cy={end.y} r={5} />
    </g>
  );
}

interface GlanceProps {
  kind: "sees" | "remembers";
  from: Body;
  to: Body | undefined;
  view: Projection;
}

function Glance({ kind, from, to, view }: GlanceProps): JSX.Element | null {
  const start = view.toPixel(onFloor(from.place));
  const end = to && view.toPixel(onFloor(to.place));
  if (!start || !end) return null;
  return (
    <g class={kind}>
      <line x1={start.x} y1={start.y} x2={end.x} y2={end.y} />
      <circle cx={end.x} cy={end.y} r={3} />
    </g>
  );
}

export function Lines(): JSX.Element | null {
  const view = projection.value;
  const { selected, frame } = picture.value ?? {};
  if (!view || !frame || selected?.state !== "alive") return null;
  const glances = (kind: GlanceProps["kind"]): JSX.Element[] =>
    selected[kind].map((other) => (
      <Glance
        key={`${kind} ${other}`}
        kind={kind}
        from={selected}
        to={frame.bodies[other]}
        view={view}
      />
    ));
  return (
    <svg class="layer lines" aria-hidden="true">
      {OVERLAYS.route.shown.value && <Route body={selected} view={view} />}
      {OVERLAYS.perception.shown.value && [...glances("remembers"), ...glances("sees")]}
    </svg>
  );
}
