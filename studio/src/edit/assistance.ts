// Completion, help and go to definition in the text. The C side knows the names.
import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { type Extension, Prec, StateEffect, StateField } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, showTooltip, type Tooltip } from "@codemirror/view";
import { h, render } from "preact";
import { Offsets } from "../source";
import { notify } from "../state/notices";
import { openFile } from "./files";
import { Meanings } from "./Meanings";
import type { OpenFile } from "./OpenFile";
import type { Meaning, Span } from "./protocol";

/** Null if there is no answer. A failure is already among the file's problems. */
async function askAt<Answer>(
  file: OpenFile,
  method: string,
  at: number,
): Promise<{ answer: Answer; offsets: Offsets } | null> {
  const offsets = new Offsets(file.text.peek());
  const answer = await file
    .ask<Answer | null>(method, { offset: offsets.toBytes(at) })
    .catch(() => null);
  return answer && { answer, offsets };
}

function card(meanings: readonly Meaning[], withKeys: boolean): HTMLElement {
  const element = document.createElement("div");
  render(h(Meanings, { meanings, withKeys }), element);
  return element;
}

async function complete(file: OpenFile, at: CompletionContext): Promise<CompletionResult | null> {
  if (!at.explicit && !at.matchBefore(/[a-z_$'][\w-]*|\s[.:]/i)) return null;
  const asked = await askAt<{ begin: number; options: Meaning[] }>(file, "complete", at.pos);
  if (!asked) return null;
  const from = asked.offsets.toUnits(asked.answer.begin);
  const options = asked.answer.options.map((meaning) => ({
    label: meaning.name,
    detail: meaning.kind,
    info: () => card([meaning], false),
  }));
  return { from, options, validFor: from < at.pos ? /^[.:$]?\w[\w.?!*-]*$/ : undefined };
}

async function helpAt(file: OpenFile, at: number): Promise<Tooltip | null> {
  const asked = await askAt<Span & { meanings: Meaning[] }>(file, "look_up", at);
  if (!asked) return null;
  const { answer, offsets } = asked;
  const create = (): { dom: HTMLElement } => ({ dom: card(answer.meanings, true) });
  return { pos: offsets.toUnits(answer.begin), end: offsets.toUnits(answer.end), create };
}

async function goToDefinition(file: OpenFile, at: number): Promise<void> {
  const asked = await askAt<{ meanings: Meaning[] }>(file, "look_up", at);
  const [first] = asked?.answer.meanings ?? [];
  const { path, line = 1, column } = asked?.answer.meanings.find((each) => each.path) ?? {};
  if (path) await openFile(path, { line, column });
  else if (first)
    notify(`${first.name} comes with the game or the language, so no file defines it.`);
  else notify("Nothing that a file defines is at the cursor.");
}

const showHelp = StateEffect.define<Tooltip | null>();

// What a pointer gets by hovering, for the keyboard.
const askedHelp = StateField.define<Tooltip | null>({
  create: () => null,
  update(shown, { effects, docChanged, selection }) {
    const effect = effects.findLast((each) => each.is(showHelp));
    return effect ? effect.value : docChanged || selection ? null : shown;
  },
  provide: (field) => showTooltip.from(field),
});

export function assistance(file: OpenFile): Extension {
  const atCursor =
    (act: (at: number, view: EditorView) => unknown) =>
    (view: EditorView): boolean => {
      act(view.state.selection.main.head, view);
      return true;
    };
  const closeHelp = (view: EditorView): boolean => {
    view.dispatch({ effects: showHelp.of(null) });
    return false;
  };
  const openHelp = async (at: number, view: EditorView): Promise<void> => {
    const text = file.text.peek();
    const help = await helpAt(file, at);
    if (text === file.text.peek()) view.dispatch({ effects: showHelp.of(help) });
  };
  const mousedown = (event: MouseEvent, view: EditorView): boolean => {
    const at = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
    if (at !== null) goToDefinition(file, at);
    return at !== null;
  };
  return [
    autocompletion({ override: [(context) => complete(file, context)], icons: false }),
    hoverTooltip((_view, at) => helpAt(file, at), { hideOnChange: true }),
    askedHelp,
    EditorView.domEventHandlers({ mousedown }),
    Prec.high(
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        { key: "F12", run: atCursor((at) => goToDefinition(file, at)) },
        { key: "F1", run: atCursor(openHelp) },
        { key: "Escape", run: closeHelp },
      ]),
    ),
  ];
}
