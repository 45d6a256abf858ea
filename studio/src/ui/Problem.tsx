import type { JSX } from "preact";
import { CallError, type Diagnostic } from "../connection";
import { messageOf } from "../state/notices";

/** As the command line prints it: the place, the cause, and the line with a caret. */
export function describeDiagnostic(diagnostic: Diagnostic): string {
  const { path, line, column, severity, message, text } = diagnostic;
  const place = [path, line, column].filter(Boolean).join(":");
  const head = `${place ? `${place}: ` : ""}${severity}: ${message}`;
  if (!text || !column) return head;
  const indent = [...text].slice(0, column - 1).map((letter) => (letter === "\t" ? letter : " "));
  return `${head}\n${text}\n${indent.join("")}^`;
}

/** An error's message, or the located diagnostics that say more. */
export function describeError(error: unknown): string {
  const diagnostics = error instanceof CallError ? error.diagnostics : [];
  return diagnostics.map(describeDiagnostic).join("\n") || messageOf(error);
}

export function Problem({ error }: { error: unknown }): JSX.Element | null {
  if (!error) return null;
  return (
    <pre class="problem" role="alert">
      {describeError(error)}
    </pre>
  );
}
