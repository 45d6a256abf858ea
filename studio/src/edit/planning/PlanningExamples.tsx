// Tasks to try with one click.

import type { JSX } from "preact";
import { reportError } from "../../state/notices";
import { useAnswer } from "../../ui";
import { createFile, folderFiles, loadFile, openFile } from "..";
import { inFolder } from "../paths";
import { findPlan } from "./planner";
import type { Example } from "./protocol";

// Files that are there already may have been edited, and are used as they stand.
async function tryExample(example: Example): Promise<void> {
  const pathOf = (kind: string): string => inFolder(`${example.name}/${kind}.pddl`);
  for (const kind of ["domain", "problem"] as const) {
    const exists = folderFiles.peek().some(({ path }) => path === pathOf(kind));
    if (!exists) await createFile(pathOf(kind), example[kind]);
  }
  const problem = await loadFile(pathOf("problem"));
  const domain = await openFile(pathOf("domain"));
  if (domain) await findPlan({ domain, problem });
}

export function PlanningExamples(): JSX.Element {
  const examples = useAnswer<Example[]>("plan_examples") ?? [];
  return (
    <section class="cards" aria-label="Planning examples">
      {examples.map((example) => (
        <button
          key={example.name}
          type="button"
          class="card"
          onClick={() => tryExample(example).catch(reportError)}
        >
          <strong>{example.title}</strong>
          <span class="muted">{example.description}</span>
        </button>
      ))}
    </section>
  );
}
