// Names, health, tasks and speech over the characters, and names under the buildings.
import { computed } from "@preact/signals";
import type { CSSProperties, JSX } from "preact";
import type { Body, Scene, Thing, ThingKind } from "../../connection";
import { OVERLAYS } from "../../state/overlays";
import { step } from "../../state/playback";
import { events, scene } from "../../state/session";
import { countUntil } from "../moments";
import { HealthBar } from "../Roster";
import { TeamBadge } from "../teams";
import { thingRadius } from "./flat";
import { figureHeight, figureRadius } from "./looks";
import { offerOrders, takesOrders } from "./Orders";
import { picture } from "./picture";
import { hoveredThing } from "./pointing";
import { type Pixel, type Projection, projection } from "./projection";
import { camera } from "./view";

const SPEECH_STEPS = 90;
const LABEL_HEIGHT = 22;
const MOST_LETTERS = 18;
const ALWAYS_NAMED: readonly ThingKind[] = ["building", "flag", "base"];

const speeches = computed(() => events.value.filter(({ kind }) => kind === "speech"));

/** Each body's last words, for a few seconds. */
const sayings = computed(() => {
  const from = countUntil(speeches.value, step.value - SPEECH_STEPS);
  const lately = speeches.value.slice(from, countUntil(speeches.value, step.value));
  return new Map(lately.map(({ body, subject }) => [body, subject]));
});

const placed = ({ x, y }: Pixel): CSSProperties => ({
  translate: `${Math.round(x)}px ${Math.round(y)}px`,
});

function overHead(world: Scene, view: Projection, { place: [x, y, z] }: Body): Pixel | null {
  const head = view.toPixel([x, y, z + 1.08 * figureHeight(world)]);
  if (!head || camera.value !== "top") return head;
  return { ...head, y: head.y - 1.6 * figureRadius(world, head.scale) * head.scale };
}

interface Tag {
  index: number;
  body: Body;
  at: Pixel;
  /** False where its name would cover another's. */
  named: boolean;
}

function overlaps(a: Tag, b: Tag): boolean {
  const width = ({ body }: Tag): number => 26 + 6 * Math.min(MOST_LETTERS, body.name.length);
  const reach = (width(a) + width(b)) / 2;
  return Math.abs(a.at.x - b.at.x) < reach && Math.abs(a.at.y - b.at.y) < LABEL_HEIGHT;
}

function layOut(world: Scene, view: Projection, bodies: readonly Body[], first?: Body): Tag[] {
  const tags = bodies.flatMap((body, index) => {
    const at = body.state === "alive" && overHead(world, view, body);
    return at ? { index, body, at, named: false } : [];
  });
  const rank = ({ body, index }: Tag): number =>
    body === first ? 0 : sayings.value.has(index) ? 1 : 2;
  for (const tag of tags.toSorted((a, b) => rank(a) - rank(b))) {
    tag.named = !tags.some((other) => other.named && overlaps(tag, other));
  }
  return tags;
}

function BodyLabel({ tag, isSelected }: { tag: Tag; isSelected: boolean }): JSX.Element {
  const { index, body, at, named } = tag;
  const words = OVERLAYS.speech.shown.value && sayings.value.get(index);
  const task =
    isSelected && OVERLAYS.task.shown.value && (body.played ? "a person plays" : body.action);
  const names = OVERLAYS.names.shown.value;
  return (
    <div class={`body-label ${isSelected ? "selected" : ""}`} style={placed(at)}>
      {words && named && <q class="speech-bubble">{words}</q>}
      {task && <span class="task ellipsis">{task}</span>}
      {names && named && (
        <span class="name-tag">
          <TeamBadge team={body.team} size={8} />
          <span class="ellipsis">{body.name}</span>
        </span>
      )}
      {names && body.health < 100 && <HealthBar body={body} />}
    </div>
  );
}

function ThingLabel({ thing, view }: { thing: Thing; view: Projection }): JSX.Element | null {
  const [x, y] = thing.place;
  // A base is named at its near edge.
  const middle = view.toPixel([x, y + (thing.size?.[1] ?? 0) / 2, 0]);
  if (!middle) return null;
  const at = {
    ...middle,
    y: middle.y + (camera.value === "top" ? thingRadius(thing) : 0.4) * middle.scale,
  };
  const state = thing.unbuilt ? " (not built)" : thing.off ? " (off)" : "";
  const text = thing.name.replaceAll("_", " ") + state;
  const style = placed(at);
  const classes = `thing-label ${thing.off ? "off" : ""}`;
  if (thing.kind !== "building" || !takesOrders.value)
    return (
      <span class={classes} style={style}>
        {text}
      </span>
    );
  return (
    <button
      type="button"
      class={classes}
      style={style}
      aria-haspopup="menu"
      onClick={() => offerOrders(thing, at)}
    >
      {text}
    </button>
  );
}

export function Labels(): JSX.Element | null {
  const [world, view, shown] = [scene.value, projection.value, picture.value];
  if (!world || !view || !shown) return null;
  const things = shown.frame.things.filter(
    ({ kind, id }) => ALWAYS_NAMED.includes(kind) || id === hoveredThing.value,
  );
  return (
    <div class="layer labels">
      {things.map((thing) => (
        <ThingLabel key={thing.id} thing={thing} view={view} />
      ))}
      {layOut(world, view, shown.frame.bodies, shown.selected).map((tag) => (
        <BodyLabel key={tag.index} tag={tag} isSelected={tag.body === shown.selected} />
      ))}
    </div>
  );
}
