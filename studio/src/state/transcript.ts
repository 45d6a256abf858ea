// The console's lines: commands, their answers, and what the other side logs during play.
import { signal } from "@preact/signals";
import { connection, type Diagnostic } from "../connection";
import { describeDiagnostic } from "../ui/Problem";
import { dismissErrors, notify } from "./notices";

export interface Line {
  id: number;
  kind: "command" | "answer" | "warning" | "error";
  text: string;
}

const MOST_LINES = 500;

export const transcript = signal<readonly Line[]>([]);
export const consoleOpen = signal(false);
/** Warnings and errors that came while the console was closed. */
export const unreadProblems = signal(0);

export function write(kind: Line["kind"], text: string): void {
  const lines = transcript.peek();
  const id = (lines.at(-1)?.id ?? 0) + 1;
  transcript.value = [...lines.slice(1 - MOST_LINES), { id, kind, text }];
}

export function toggleConsole(): void {
  consoleOpen.value = !consoleOpen.value;
  unreadProblems.value = 0;
}

function log(diagnostics: readonly Diagnostic[]): void {
  for (const diagnostic of diagnostics) {
    const isError = diagnostic.severity === "error";
    write(isError ? "error" : "warning", describeDiagnostic(diagnostic));
    if (consoleOpen.peek()) continue;
    unreadProblems.value++;
    if (isError) notify(describeDiagnostic({ ...diagnostic, text: null }), "error");
  }
}

connection.on<{ diagnostics: Diagnostic[] }>("log", ({ diagnostics }) => log(diagnostics));

interface Reloaded {
  /** Null if every brain was loaded again. */
  path: string | null;
  ok: boolean;
  diagnostics?: Diagnostic[];
}

connection.on<Reloaded>("reloaded", ({ path, ok, diagnostics = [] }) => {
  const name = path ?? "the brains";
  const text = ok ? `Reloaded ${name}.` : `Could not reload ${name}, so the old brain plays on.`;
  write(ok ? "answer" : "warning", text);
  notify(text, ok ? "news" : "error");
  log(diagnostics);
  // What an earlier save got wrong no longer holds.
  if (ok) dismissErrors();
});
