// A file's text with highlighting. It is read-only unless `onChange` is given.
import "./source.css";
import { defaultKeymap } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import {
  Annotation,
  type ChangeSpec,
  EditorState,
  type Extension,
  type TransactionSpec,
} from "@codemirror/state";
import { drawSelection, EditorView, keymap, type ViewUpdate } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import {
  type Dots,
  type Highlight,
  highlighting,
  margin,
  showDots,
  showHighlights,
} from "./decorations";
import { languageFor } from "./languages";

export interface SourceViewProps {
  /** Picks the language. Another path starts another editor. */
  path: string;
  text: string;
  /** Whether long lines go on below, as suits a narrow pane. It is read as the editor starts. */
  wraps?: boolean;
  highlights?: readonly Highlight[];
  dots?: Dots;
  /** An offset that is scrolled into view whenever it changes. */
  reveal?: number | null;
  /** The user put the cursor there. */
  onCursor?: (offset: number, byPointer: boolean) => void;
  onMargin?: (line: number) => void;
  /** The user edited the text. */
  onChange?: (update: ViewUpdate) => void;
  /** More for CodeMirror, such as completion. It is read as the editor starts. */
  extensions?: Extension;
  onView?: (view: EditorView) => void;
}

const COLOURS = HighlightStyle.define([
  { tag: [tags.comment, tags.meta], class: "code-comment" },
  { tag: tags.keyword, class: "code-keyword" },
  { tag: tags.string, class: "code-string" },
  { tag: [tags.number, tags.bool, tags.atom], class: "code-constant" },
  { tag: [tags.variableName, tags.attributeName], class: "code-variable" },
  { tag: [tags.labelName, tags.typeName], class: "code-name" },
  { tag: [tags.bracket, tags.operator], class: "code-sign" },
]);

const fromOutside = Annotation.define<boolean>();

/** Only what differs is replaced, so that the cursor and the scroll stay where they are. */
export function difference(before: string, after: string): ChangeSpec {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

function report(props: SourceViewProps, update: ViewUpdate): void {
  const { state, transactions } = update;
  if (transactions.some((each) => each.annotation(fromOutside))) return;
  if (update.docChanged) props.onChange?.(update);
  if (update.selectionSet && state.selection.main.empty) {
    const { head } = state.selection.main;
    const byPointer = transactions.some((each) => each.isUserEvent("select.pointer"));
    props.onCursor?.(head, byPointer);
  }
}

function makeState(latest: { current: SourceViewProps }): EditorState {
  const { path, text, extensions = [], wraps, onChange, onMargin } = latest.current;
  return EditorState.create({
    doc: text,
    extensions: [
      extensions,
      languageFor(path) ?? [],
      syntaxHighlighting(COLOURS),
      highlighting,
      margin(onMargin && ((line) => latest.current.onMargin?.(line))),
      wraps ? EditorView.lineWrapping : [],
      drawSelection(),
      bracketMatching(),
      search({ top: true }),
      keymap.of([...searchKeymap, ...defaultKeymap]),
      EditorState.readOnly.of(!onChange),
      EditorView.contentAttributes.of({ "aria-label": `Source of ${path}` }),
      EditorView.updateListener.of((update) => report(latest.current, update)),
    ],
  });
}

export function SourceView(props: SourceViewProps): JSX.Element {
  const { path, text, highlights, dots, reveal } = props;
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latest = useRef(props);
  latest.current = props;
  const send = (spec: TransactionSpec): void =>
    view.current?.dispatch({ ...spec, annotations: fromOutside.of(true) });

  useLayoutEffect(() => {
    const editor = new EditorView({
      state: makeState(latest),
      parent: parent.current ?? undefined,
    });
    view.current = editor;
    latest.current.onView?.(editor);
    return () => editor.destroy();
  }, [path]);

  useLayoutEffect(() => {
    const shown = view.current?.state.doc.toString() ?? text;
    if (shown !== text) send({ changes: difference(shown, text) });
  }, [text]);

  useLayoutEffect(() => send({ effects: showHighlights.of(highlights ?? []) }), [path, highlights]);
  useLayoutEffect(() => send({ effects: showDots.of(dots ?? new Map()) }), [path, dots]);

  useLayoutEffect(() => {
    if (reveal === null || reveal === undefined || !view.current) return;
    const { doc } = view.current.state;
    const line = doc.lineAt(Math.min(reveal, doc.length));
    send({ effects: EditorView.scrollIntoView(line.from, { y: "nearest", yMargin: 72 }) });
  }, [path, reveal]);

  return <div ref={parent} class="source" />;
}
