// The console's lines: commands, their answers, and what the other side logs during play.
import { signal } from "@preact/signals";
import { connection, type Diagnostic } from "../connection";
import { describeDiagnostic } from "../ui/Problem";
import { notify } from "./notices";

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

connection.on<{ path: string; ok: boolean; diagnostics?: Diagnostic[] }>("reloaded", (news) => {
  const text = news.ok
    ? `Reloaded ${news.path}.`
    : `${news.path} has errors, so the old brain plays on.`;
  write("answer", text);
  notify(text);
  log(news.diagnostics ?? []);
});
