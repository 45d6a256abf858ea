// The timeline's track: what is recorded, the marked events and the playhead.
import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { MatchEvent } from "../connection";
import { pause, seek, step } from "../state/playback";
import { events, playState, scene, selectedAgent, subject } from "../state/session";
import { clamp } from "../ui";
import { clock, countUntil } from "./moments";
import { TeamBadge, teamColour } from "./teams";

const SLOTS = 240;
const MOST_BADGES = 70;
const SNAP_PIXELS = 6;
// Lower down, a click means that very step, and leaves the selection alone.
const MARKS_HEIGHT = 19;
const MOST_LABELS = 10;
const LABEL_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800];

export const markedEvents = computed(() => events.value.filter(({ marked }) => marked));

const rate = computed(() => subject.value?.rate || 1);
const first = computed(() => playState.value?.first_step ?? 0);

// A live match's track grows in leaps: scaled to its time limit, its start would be too fine to scrub.
const length = computed(() => {
  const { last_step = 0, end_step, growing } = playState.value ?? {};
  const recorded = Math.max(1, last_step - first.value);
  if (!growing || !end_step) return recorded;
  let room = 30 * rate.value;
  while (room < recorded) room *= 2;
  return Math.min(room, end_step);
});

const percent = (at: number): string => `${(100 * (at - first.value)) / length.value}%`;
const timeOf = (at: number): string => (scene.value ? clock(at / rate.value) : `tick ${at}`);

/** In steps: round times for a match, and round counts of ticks for a host. */
function labelGap(): number {
  const least = length.value / MOST_LABELS;
  const decade = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  const times = scene.value ? LABEL_SECONDS.map((seconds) => seconds * rate.value) : [];
  return [...times, decade, 2 * decade, 5 * decade].find((gap) => gap >= least) ?? 10 * decade;
}

function Labels(): JSX.Element {
  const gap = labelGap();
  const labels = [];
  for (
    let at = Math.ceil(first.value / gap) * gap;
    at < first.value + length.value * 0.97;
    at += gap
  ) {
    labels.push(
      <span key={at} style={{ left: percent(at) }}>
        {timeOf(at)}
      </span>,
    );
  }
  return <div class="track-labels muted number">{labels}</div>;
}

function Mark({ event, thin }: { event: MatchEvent; thin: boolean }): JSX.Element {
  const team = subject.value?.agents[event.body ?? -1]?.team ?? null;
  const left = percent(event.step);
  if (team === null || event.kind === "fault")
    return <span class={`plain ${event.kind}`} style={{ left }} />;
  if (thin)
    return (
      <span
        class={`thin ${team % 2 ? "low" : ""}`}
        style={{ left, background: teamColour(team) }}
      />
    );
  return (
    <span style={{ left }}>
      <TeamBadge team={team} size={9} />
    </span>
  );
}

function Marks(): JSX.Element {
  // Of events too close to tell apart, one is drawn.
  const slots = new Map<number, MatchEvent>();
  for (const event of markedEvents.value) {
    const share = (event.step - first.value) / length.value;
    if (share >= 0) slots.set(Math.round(share * SLOTS), event);
  }
  const difference = markedEvents.value.find(({ kind }) => kind === "difference");
  return (
    <div class="track-marks">
      {[...slots].map(([slot, event]) => (
        <Mark key={slot} event={event} thin={slots.size > MOST_BADGES} />
      ))}
      {difference && (
        <span class="difference" title={difference.text} style={{ left: percent(difference.step) }}>
          ≠
        </span>
      )}
    </div>
  );
}

interface Spot {
  step: number;
  event?: MatchEvent;
}

function spotAt(pointer: PointerEvent, maySnap: boolean): Spot {
  const box = (pointer.currentTarget as HTMLElement).getBoundingClientRect();
  const snaps = maySnap && pointer.clientY - box.y < MARKS_HEIGHT;
  const stepsInPixel = length.value / box.width;
  const exact = first.value + (pointer.clientX - box.x) * stepsInPixel;
  const next = countUntil(markedEvents.value, exact);
  const [event] = markedEvents.value
    .slice(Math.max(0, next - 1), next + 1)
    .filter((near) => snaps && Math.abs(near.step - exact) <= SNAP_PIXELS * stepsInPixel)
    .sort((a, b) => Math.abs(a.step - exact) - Math.abs(b.step - exact));
  const last = playState.value?.last_step ?? 0;
  return { step: event?.step ?? clamp(Math.round(exact), first.value, last), event };
}

function Progress(): JSX.Element {
  return (
    <div class="track-bar">
      <div class="recorded" style={{ width: percent(playState.value?.last_step ?? 0) }} />
      <div class="passed" style={{ width: percent(step.value) }} />
      <div class="playhead" style={{ left: percent(step.value) }} />
    </div>
  );
}

// Made once, so that a moving playhead does not lay them out again.
const marks = <Marks />;
const labels = <Labels />;

/** Its keys are those of the whole page, so it handles none itself. */
export function Track(): JSX.Element {
  const [hovered, setHovered] = useState<Spot | null>(null);
  const onPointerDown = (pointer: PointerEvent): void => {
    if (pointer.button !== 0) return;
    (pointer.currentTarget as HTMLElement).setPointerCapture(pointer.pointerId);
    const spot = spotAt(pointer, true);
    selectedAgent.value = spot.event?.body ?? selectedAgent.value;
    pause();
    seek(spot.step);
  };
  const onPointerMove = (pointer: PointerEvent): void => {
    const drags = (pointer.currentTarget as HTMLElement).hasPointerCapture(pointer.pointerId);
    const spot = spotAt(pointer, !drags);
    setHovered(spot);
    if (drags) seek(spot.step);
  };
  return (
    <div
      class="track"
      role="slider"
      tabIndex={0}
      aria-label="Timeline"
      aria-valuemin={first.value}
      aria-valuemax={playState.value?.last_step}
      aria-valuenow={step.value}
      aria-valuetext={timeOf(step.value)}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerLeave={() => setHovered(null)}
    >
      {marks}
      <Progress />
      {labels}
      {hovered && (
        <div class="track-tip floating ellipsis" style={{ left: percent(hovered.step) }}>
          <span class="muted number">{timeOf(hovered.step)}</span> {hovered.event?.text}
        </div>
      )}
    </div>
  );
}
