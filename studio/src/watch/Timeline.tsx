import "./timeline.css";
import type { JSX } from "preact";
import { connection, type PlayState } from "../connection";
import { pause, play, playing, seek, setSpeed, step, stepBy } from "../state/playback";
import { playState, selectedAgent, subject } from "../state/session";
import { type Shortcut, useShortcuts } from "../state/shortcuts";
import { Button, clamp } from "../ui";
import { goToEvent } from "./Feed";
import { clock, countUntil } from "./moments";
import { markedEvents, Track } from "./Track";

const SPEEDS = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8, 16, 32, 64];

const togglePlaying = (): Promise<void> => (playing.value ? pause() : play());
const goToNewest = (): Promise<void> => seek(playState.value?.last_step ?? 0);

function goToMark(forwards: boolean): void {
  const marks = markedEvents.value;
  const event =
    marks[forwards ? countUntil(marks, step.value) : countUntil(marks, step.value - 1) - 1];
  if (event) goToEvent(event);
}

function scaleSpeed(factor: number): void {
  const speed = (playState.value?.speed ?? 1) * factor;
  setSpeed(clamp(speed, Math.min(...SPEEDS), Math.max(...SPEEDS)));
}

function selectNeighbour(move: number): void {
  const count = subject.value?.agents.length ?? 0;
  if (count > 0) selectedAgent.value = ((selectedAgent.value ?? 0) + move + count) % count;
}

const sign = (key: string): number => (key.endsWith("Left") ? -1 : 1);

const SHORTCUTS: readonly Shortcut[] = [
  { keys: ["Space"], does: "Play or pause", run: togglePlaying },
  { keys: ["ArrowLeft", "ArrowRight"], does: "Step one tick", run: (key) => stepBy(sign(key)) },
  {
    keys: ["Shift+ArrowLeft", "Shift+ArrowRight"],
    does: "Step a second",
    run: (key) => stepBy(sign(key) * Math.round(subject.value?.rate || 1)),
  },
  { keys: ["[", "PageUp"], does: "Last marked event", run: () => goToMark(false) },
  { keys: ["]", "PageDown"], does: "Next marked event", run: () => goToMark(true) },
  {
    keys: ["Home", "End"],
    does: "The start or the end",
    run: (key) => (key === "End" ? goToNewest() : seek(0)),
  },
  {
    keys: ["-", "+", "="],
    does: "Slower or faster",
    run: (key) => scaleSpeed(key === "-" ? 0.5 : 2),
  },
  {
    keys: [",", "."],
    does: "Select another agent",
    run: (key) => selectNeighbour(key === "," ? -1 : 1),
  },
];

function Status({ state }: { state: PlayState }): JSX.Element {
  const { stopped, growing } = state;
  if (connection.link.value === "lost") return <span class="tag bad">Disconnected</span>;
  if (stopped && stopped.reason !== "end") {
    const text = stopped.message ?? "Stopped at a breakpoint";
    return (
      <span class={`tag ellipsis ${stopped.reason === "error" ? "bad" : "warning"}`} title={text}>
        {text}
      </span>
    );
  }
  if (growing && state.step < state.last_step) {
    return (
      <Button hint="Go to the newest tick (End)" onClick={goToNewest}>
        Back to live
      </Button>
    );
  }
  if (!state.playing)
    return (
      <span class="muted">{state.step < state.last_step || growing ? "Paused" : "Ended"}</span>
    );
  return growing ? <span class="live">Live</span> : <span class="muted">Playing</span>;
}

export function Timeline(): JSX.Element | null {
  useShortcuts("Time", SHORTCUTS);
  const state = playState.value;
  if (!state) return null;
  const speeds = SPEEDS.includes(state.speed) ? SPEEDS : [state.speed, ...SPEEDS];
  return (
    <footer class="timeline">
      <div class="transport">
        <Button
          look="quiet"
          icon="stepBack"
          label="One tick back"
          hint="One tick back (←)"
          onClick={() => stepBy(-1)}
        />
        <Button
          look="primary"
          icon={state.playing ? "pause" : "play"}
          label={state.playing ? "Pause" : "Play"}
          hint="Play or pause (Space)"
          onClick={togglePlaying}
        />
        <Button
          look="quiet"
          icon="stepForward"
          label="One tick on"
          hint="One tick on (→)"
          onClick={() => stepBy(1)}
        />
      </div>
      <div class="now number">
        <strong>{clock(state.seconds, 1)}</strong>
        <span class="muted">tick {state.step}</span>
      </div>
      <Track />
      <div class="play-status" role="status">
        <Status state={state} />
      </div>
      <select
        aria-label="Speed"
        title="Speed (- and +)"
        value={state.speed}
        onChange={(event) => setSpeed(Number(event.currentTarget.value))}
      >
        {speeds.map((speed) => (
          <option key={speed} value={speed}>
            {speed < 1 ? `1/${+(1 / speed).toFixed(1)}` : speed}×
          </option>
        ))}
      </select>
    </footer>
  );
}
