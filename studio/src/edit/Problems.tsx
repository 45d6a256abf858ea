// What `wits check` says of the shown file.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { useShortcuts } from "../state/shortcuts";
import { Icon } from "../ui";
import { openFile } from "./files";
import type { OpenFile } from "./OpenFile";
import type { Finding } from "./protocol";

const SEVERITIES = ["error", "warning", "note"];

function goTo({ path, line, column }: Finding): void {
  if (path) openFile(path, { line: line ?? 1, column: column ?? 1 });
}

function summary(findings: readonly Finding[]): string {
  const counts = SEVERITIES.flatMap((word) => {
    const count = findings.filter(({ severity }) => severity === word).length;
    return count > 0 ? `${count} ${word}${count > 1 ? "s" : ""}` : [];
  });
  return counts.join(", ") || "No problems in the text";
}

function placeOf({ path, line }: Finding, file: OpenFile): string {
  if (path === file.path) return line ? `line ${line}` : "";
  return [path, line].filter(Boolean).join(":");
}

export function Problems({ file }: { file: OpenFile }): JSX.Element {
  // Two rows are in sight, and warnings must not push an error out of them.
  const findings = file.diagnostics.value.toSorted(
    (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
  );
  const visits = useRef(0);
  const goToNext = (): void => {
    const finding = findings[visits.current++ % findings.length];
    if (finding) goTo(finding);
  };
  useShortcuts("Problems", [{ keys: ["F8"], does: "Go to the next problem", run: goToNext }]);
  return (
    <section class="problems" aria-label="Problems" aria-busy={!file.isStudied.value}>
      <header>
        {findings.length === 0 && <Icon name="check" />}
        <strong role="status">{summary(findings)}</strong>
        {file.vocabularyName.value === "" && (
          <span class="muted ellipsis">Names are not checked</span>
        )}
      </header>
      <ul class="plain-list">
        {findings.map((finding, index) => (
          <li key={index}>
            <button type="button" class="row-button" onClick={() => goTo(finding)}>
              <span class={`tag ${finding.severity === "error" ? "bad" : finding.severity}`}>
                {finding.severity}
              </span>
              <span class="spacer">{finding.message}</span>
              <span class="muted number">{placeOf(finding, file)}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
