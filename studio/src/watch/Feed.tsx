import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import type { MatchEvent } from "../connection";
import { pause, seek, step } from "../state/playback";
import { events, scene, selectedAgent, subject } from "../state/session";
import { Empty } from "../ui";
import { clock, countUntil } from "./moments";
import { TeamBadge } from "./teams";

const MOST_SHOWN = 100;

const FILTERS = {
  "Main events": ({ kind }: MatchEvent) => kind !== "spawn" && kind !== "pickup",
  "All events": () => true,
  "Selected agent": ({ body, other }: MatchEvent) =>
    body === selectedAgent.value || other === selectedAgent.value,
};

const filter = signal<keyof typeof FILTERS>("Main events");
const filtered = computed(() => events.value.filter(FILTERS[filter.value]));
const happened = computed(() => countUntil(filtered.value, step.value));

/** Stops at the event, with whoever caused it selected. */
export async function goToEvent(event: MatchEvent): Promise<void> {
  if (event.body !== null) selectedAgent.value = event.body;
  await pause();
  await seek(event.step);
}

function FeedLine({ event }: { event: MatchEvent }): JSX.Element {
  const { agents = [], rate = 1 } = subject.value ?? {};
  const team = agents[event.body ?? -1]?.team ?? null;
  return (
    <li>
      <button type="button" class={`row-button ${event.kind}`} onClick={() => goToEvent(event)}>
        <time class="muted number">{scene.value ? clock(event.step / rate) : event.step}</time>
        {team !== null && <TeamBadge team={team} size={9} />}
        <span class="feed-text">{event.text}</span>
      </button>
    </li>
  );
}

/** What has happened up to the moment shown, newest first. */
export function Feed(): JSX.Element {
  const first = Math.max(0, happened.value - MOST_SHOWN);
  const lines = filtered.value
    .slice(first, happened.value)
    .map((event, index) => <FeedLine key={first + index} event={event} />);
  return (
    <section class="feed" aria-label="Events">
      <header class="panel-title">
        <h2>Events</h2>
        <select
          aria-label="Events to list"
          value={filter.value}
          onChange={(event) => {
            filter.value = event.currentTarget.value as keyof typeof FILTERS;
          }}
        >
          {Object.keys(FILTERS).map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </header>
      {lines.length > 0 ? (
        <ol class="plain-list">{lines.reverse()}</ol>
      ) : (
        <Empty title="Nothing yet" />
      )}
    </section>
  );
}
