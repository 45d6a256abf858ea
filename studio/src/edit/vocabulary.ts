// The vocabulary that the shown file's names are checked against.
import { signal } from "@preact/signals";
import { connection } from "../connection";
import { preference } from "../state/preference";
import { hello } from "../state/session";
import type { OpenFile } from "./OpenFile";
import type { Vocabulary } from "./protocol";

export interface VocabularyChoice {
  name: string;
  kind: "game" | "file" | "host";
}

const NO_WORDS: Vocabulary = { words: [], percepts: [] };

/** A game's name, the path of an exported file, "host", or "" for none. */
export const vocabularyName = signal("");
export const vocabulary = signal(NO_WORDS);
export const vocabularyChoices = signal<readonly VocabularyChoice[]>([]);

/** What the user chose, by the whole path of each file. */
const chosen = preference<Record<string, string>>("vocabularies", {});
const keyOf = ({ path }: OpenFile): string => `${hello.peek()?.folder}/${path}`;

export async function refreshVocabulary(): Promise<void> {
  const name = vocabularyName.peek();
  // What is wrong with a vocabulary is shown among the problems of the file.
  const words = name
    ? await connection.call<Vocabulary>("vocabulary", { vocabulary: name }).catch(() => NO_WORDS)
    : NO_WORDS;
  if (name === vocabularyName.peek()) vocabulary.value = words;
}

vocabularyName.subscribe(refreshVocabulary);

/** Gives the name of the one that suits the file best. */
export async function listVocabularies(file: OpenFile): Promise<string> {
  type Offer = { best: string; choices: VocabularyChoice[] };
  const { best, choices } = await file.ask<Offer>("vocabularies", { vocabulary: "" });
  vocabularyChoices.value = choices;
  return best;
}

export async function chooseFirstVocabulary(file: OpenFile): Promise<void> {
  const best = await listVocabularies(file).catch(() => "");
  const own = chosen.peek()[keyOf(file)];
  const isOffered = own === "" || vocabularyChoices.peek().some(({ name }) => name === own);
  file.vocabularyName.value = own !== undefined && isOffered ? own : best;
}

export function chooseVocabulary(file: OpenFile, name: string): Promise<void> {
  chosen.value = { ...chosen.peek(), [keyOf(file)]: name };
  file.vocabularyName.value = name;
  return file.study();
}
