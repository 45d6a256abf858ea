// What is being watched, as the other side last described it, and who is selected.
import { batch, computed, effect, signal } from "@preact/signals";
import {
  connection,
  type Hello,
  type MatchEvent,
  type PlayState,
  type Subject,
} from "../connection";
import { reportError } from "./notices";

export const hello = signal<Hello | null>(null);

/** These three always change together. The first two are null while nothing is open. */
export const subject = signal<Subject | null>(null);
export const playState = signal<PlayState | null>(null);
/** All so far, in order of their steps. */
export const events = signal<readonly MatchEvent[]>([]);

/** Changes when another subject is opened, but not when a host's agents come or go. */
export const serial = computed(() => playState.value?.serial ?? 0);

/** Null for a recording with no world. */
export const scene = computed(() => subject.value?.scene ?? null);

/** False until the other side has said what is open. */
export const ready = signal(false);

/** An index into the subject's agents. */
export const selectedAgent = signal<number | null>(null);

/** Whether the other side has this method. An exported page and a game's link lack some. */
export function can(method: string): boolean {
  return hello.value?.methods.includes(method) ?? false;
}

async function eventsOf(
  state: PlayState,
  known: readonly MatchEvent[],
): Promise<readonly MatchEvent[]> {
  if (state.events === known.length) return known;
  const from = state.events > known.length ? known.length : 0;
  const news = await connection.call<{ from: number; events: MatchEvent[] }>("events", { from });
  return known.slice(0, news.from).concat(news.events).slice(0, state.events);
}

// Who is selected once the next subject has come.
let firstSelected = 0;

async function adopt(state: PlayState): Promise<void> {
  const before = playState.peek();
  const open = state.serial !== 0;
  const same = before?.serial === state.serial;
  const described = same && before.roster === state.roster;
  const shown = described || !open ? subject.peek() : await connection.call<Subject>("subject");
  const happened = open ? await eventsOf(state, same ? events.peek() : []) : [];
  // What was just fetched may already be of the next subject.
  if (waiting && waiting.serial !== state.serial) return;
  batch(() => {
    subject.value = open ? shown : null;
    playState.value = open ? state : null;
    events.value = happened;
    if (!same || (selectedAgent.peek() ?? Infinity) >= state.agents) {
      selectedAgent.value = state.agents > firstSelected ? firstSelected : null;
      firstSelected = 0;
    }
    ready.value = true;
  });
}

let waiting: PlayState | null = null;
let adopting = false;

// A page that draws slowly skips to the newest state. One that is hidden draws nothing.
async function adoptNewest(): Promise<void> {
  adopting = true;
  while (waiting) {
    await new Promise(requestAnimationFrame);
    const state = waiting;
    waiting = null;
    await adopt(state).catch(reportError);
  }
  adopting = false;
}

connection.on<PlayState>("state", (state) => {
  waiting = state;
  if (!adopting) adoptNewest();
});

effect(() => {
  if (connection.link.value !== "open") return;
  connection.call<Hello>("hello").then((answer) => {
    hello.value = answer;
  }, reportError);
});

/** Selects an agent that a request has just made, and that the next state will bring. */
export async function selectOnceListed(agent: number): Promise<void> {
  const { serial: wanted } = await connection.call<PlayState>("state");
  if (wanted === serial.peek()) selectedAgent.value = agent;
  else firstSelected = agent;
}
