// The file as text, in step with its picture.
import "./text.css";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorView, highlightActiveLine, keymap, tooltips } from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Highlight, Offsets, SourceView } from "../source";
import { assistance } from "./assistance";
import { play } from "./matches";
import type { OpenFile } from "./OpenFile";
import type { Finding } from "./protocol";

function underline(finding: Finding, offsets: Offsets): Diagnostic {
  const { span = { begin: 0, end: 0 }, message } = finding;
  const severity = finding.severity === "note" ? "info" : (finding.severity as "error" | "warning");
  return { from: offsets.toUnits(span.begin), to: offsets.toUnits(span.end), severity, message };
}

export function TextPane(props: { file: OpenFile; hasPicture: boolean }): JSX.Element {
  const { file, hasPicture } = props;
  const view = useRef<EditorView>(null);
  const chosenHere = useRef<string | null>(null);
  const text = file.text.value;
  const studied = file.isStudied.value ? file.studied.value : null;
  const offsets = useMemo(() => new Offsets(text), [text]);
  const request = file.textRequest.value;
  const extensions = useMemo(() => {
    const run = (): boolean => play(file) !== null;
    return [
      keymap.of([{ key: "Mod-Enter", run }]),
      assistance(file),
      tooltips({ parent: document.body }),
      lintGutter(),
      highlightActiveLine(),
    ];
  }, [file]);

  useLayoutEffect(() => {
    if (!view.current || !studied) return;
    const own = studied.diagnostics.filter(({ path, line }) => path === file.path && line);
    const marks = own.map((finding) => underline(finding, offsets));
    view.current.dispatch(setDiagnostics(view.current.state, marks));
  }, [studied]);

  useLayoutEffect(() => {
    if (!view.current || !request) return;
    const [head, anchor] = [Math.min(request.from, text.length), Math.min(request.to, text.length)];
    const effects = EditorView.scrollIntoView(head, {
      y: request.takesFocus ? "center" : "nearest",
    });
    view.current.dispatch({ selection: { anchor, head }, effects });
    if (request.takesFocus) view.current.focus();
    file.textRequest.value = null;
  }, [request]);

  const isCurrent = hasPicture && studied?.outline === file.outline.value;
  const part = isCurrent ? file.part(file.selection.value) : undefined;
  const from = part ? offsets.toUnits(part.span.begin) : null;
  const highlights = useMemo(
    (): Highlight[] =>
      part && from !== null ? [{ from, to: offsets.toUnits(part.span.end), look: "path" }] : [],
    [part, offsets],
  );
  const onCursor = (offset: number): void => {
    if (!isCurrent || file.textRequest.peek() || text !== file.text.peek()) return;
    chosenHere.current = file.partAt(offsets.toBytes(offset))?.id ?? null;
    file.selection.value = chosenHere.current;
  };
  // The text must not scroll away from the cursor of someone who is typing.
  const follows = !view.current?.hasFocus && file.selection.value !== chosenHere.current;
  return (
    <SourceView
      {...{ text, extensions, highlights, onCursor }}
      path={file.path}
      wraps={!file.path.endsWith(".map")}
      reveal={follows ? from : null}
      onChange={(update) => file.history.type(update)}
      onView={(made) => {
        view.current = made;
      }}
    />
  );
}
