// Trying an edit: in a new match, or from the moment that is shown.
import { computed, effect, signal } from "@preact/signals";
import { connection, type Game, type Setup } from "../connection";
import { startMatch, usualSetup } from "../start/launch";
import { dismissErrors, notify, reportError } from "../state/notices";
import { play as playOn, step } from "../state/playback";
import { can, playState, scene, selectedAgent, selectOnceListed, subject } from "../state/session";
import { showWorkspace } from "../state/workspace";
import { folderFiles, saveAll, shownFile } from "./files";
import type { OpenFile } from "./OpenFile";

/** While the past is being played again, which may take a few seconds. */
export const isForking = signal(false);

const kindOf = ({ path }: OpenFile): string | undefined =>
  folderFiles.value.find((file) => file.path === path)?.kind;

// A match that goes on keeps its map, so a changed one needs Play.
export const canGoOn = computed(() => {
  const file = shownFile.value;
  return can("fork") && scene.value !== null && !(file && kindOf(file) === "map");
});

export const canPlay = (file: OpenFile): boolean =>
  can("start") && (kindOf(file) === "brain" || kindOf(file) === "map");

function setupFor(file: OpenFile, game: Game): Setup {
  const last = subject.peek()?.start;
  const usual = usualSetup(game);
  if (kindOf(file) === "map")
    return { ...(last?.game === game.name ? last : usual), map: file.path };
  const isPlaying = subject.peek()?.agents.some(({ brain }) => brain === file.path);
  if (last?.game === game.name && isPlaying) return last;
  return { ...usual, teams: usual.teams.with(0, file.path) };
}

async function startWith(file: OpenFile): Promise<void> {
  const games = await connection.call<Game[]>("games");
  const game = games.find(({ name }) => name === file.vocabularyName.peek());
  if (!game) throw new Error("Choose which game to play it in, under Vocabulary.");
  if (!(await saveAll())) return;
  await startMatch(setupFor(file, game));
  dismissErrors();
  showWorkspace("watch");
}

/** Gives null for a file that cannot be played. */
export function play(file: OpenFile): Promise<void> | null {
  return canPlay(file) ? startWith(file).catch(reportError) : null;
}

// Saving it would only tell the live match of the same mistake.
async function refuseBrokenBrain(): Promise<void> {
  const file = shownFile.peek();
  const isPlaying = subject.peek()?.agents.some(({ brain }) => brain === file?.path);
  if (!file || !isPlaying || file.vocabularyName.peek() !== scene.peek()?.game) return;
  await file.study();
  if (file.diagnostics.peek().some(({ severity }) => severity === "error")) {
    throw new Error(`${file.path} has an error, so it cannot go on yet. F8 goes to it.`);
  }
}

async function fork(): Promise<void> {
  const params = { step: step.peek() };
  const agent = selectedAgent.peek();
  await refuseBrokenBrain();
  if (!(await saveAll())) return;
  const { changed } = await connection.call<{ changed: boolean }>("fork", params);
  dismissErrors();
  if (!changed)
    notify("No brain of this match has changed since then, so it will go the same way.");
  if (agent !== null) await selectOnceListed(agent);
  await playOn();
  showWorkspace("debug");
}

export async function goOnFromHere(): Promise<void> {
  if (isForking.peek() || !canGoOn.peek()) return;
  isForking.value = true;
  await fork().catch(reportError);
  isForking.value = false;
}

const firstToDiffer = computed(() => {
  const stopped = playState.value?.stopped;
  return stopped?.reason === "difference" ? (stopped.agent ?? null) : null;
});

effect(() => {
  if (firstToDiffer.value !== null) selectedAgent.value = firstToDiffer.value;
});
