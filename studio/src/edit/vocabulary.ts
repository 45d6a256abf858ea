// The vocabulary that the shown file's names are checked against.
import { effect, signal } from "@preact/signals";
import { connection } from "../connection";
import { reportError } from "../state/notices";
import type { Vocabulary } from "./protocol";

const NO_WORDS: Vocabulary = { words: [], percepts: [] };

/** A game's name, the path of an exported file, "host", or "" for none. */
export const vocabularyName = signal("");
export const vocabulary = signal(NO_WORDS);

export async function refreshVocabulary(): Promise<void> {
  const name = vocabularyName.peek();
  const words = name
    ? await connection.call<Vocabulary>("vocabulary", { vocabulary: name }).catch(reportError)
    : NO_WORDS;
  if (name === vocabularyName.peek()) vocabulary.value = words ?? NO_WORDS;
}

effect(() => vocabularyName.subscribe(refreshVocabulary));
