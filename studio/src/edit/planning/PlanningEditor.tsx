// A planning task in three tabs. Two of them are files, and the third is the planner.
import "./planning.css";
import "./plan.css";
import type { JSX } from "preact";
import { reportError } from "../../state/notices";
import { Button, Tabs } from "../../ui";
import { type OpenFile, openFile } from "..";
import { DomainForm, ProblemForm } from "./forms";
import { PlanView } from "./PlanView";
import { createPartner, domainNameOf, lastProblem, type Pairing, usePairing } from "./pairing";
import { rootOf, settled } from "./parts";
import { findPlan, isRunning, showsPlan, stopPlanning } from "./planner";

const TABS = [
  { id: "domain", title: "Domain", hint: "The rules: types, predicates and actions" },
  { id: "problem", title: "Problem", hint: "One case: its objects, start and goal" },
  { id: "plan", title: "Plan", hint: "What the planner finds" },
] as const;

function MissingPartner({ file, pairing }: { file: OpenFile; pairing: Pairing }): JSX.Element {
  const isProblem = file.outline.value?.dialect === "problem";
  const create = (): Promise<unknown> => {
    showsPlan.value = false;
    return settled()
      .then(() => createPartner(file, pairing.built_in))
      .catch(reportError);
  };
  return (
    <div class="pddl-notice">
      <span class="spacer">
        {isProblem
          ? `No file here has the domain “${domainNameOf(file)}”.`
          : "To plan, this domain needs a problem: some objects, a start and a goal."}
      </span>
      <Button icon="plus" onClick={create}>
        {pairing.built_in ? "Copy the built-in one" : isProblem ? "New domain" : "New problem"}
      </Button>
    </div>
  );
}

export function PlanningEditor({ file }: { file: OpenFile }): JSX.Element {
  const pairing = usePairing(file);
  const root = rootOf(file);
  const partner = pairing?.partner ?? null;
  const own = file.outline.value?.dialect === "problem" ? "problem" : "domain";
  const task =
    partner &&
    (own === "domain" ? { domain: file, problem: partner } : { domain: partner, problem: file });
  const turnTo = async (tab: string): Promise<void> => {
    if (partner && tab !== own && tab !== "plan") await openFile(partner.path);
    showsPlan.value = tab === "plan";
    // Another file is another editor, whose tabs are new elements.
    requestAnimationFrame(() =>
      document.querySelector<HTMLElement>(".pddl-bar [aria-selected=true]")?.focus(),
    );
  };
  const isPlanShown = showsPlan.value && task !== null;
  return (
    <div class="pddl-editor">
      <header class="pddl-bar">
        <Tabs
          label="Task"
          choices={TABS.filter(({ id }) => task || id === own)}
          chosen={isPlanShown ? "plan" : own}
          onChoose={turnTo}
        />
        {own === "domain" && pairing && pairing.partners.length > 1 && (
          <select
            aria-label="Problem to solve"
            value={partner?.path}
            onChange={(event) => {
              lastProblem.value = event.currentTarget.value;
            }}
          >
            {pairing.partners.map((path) => (
              <option key={path} value={path}>
                {path}
              </option>
            ))}
          </select>
        )}
        <Button
          look={isRunning.value ? "plain" : "primary"}
          icon={isRunning.value ? "close" : "search"}
          disabled={!task}
          onClick={() =>
            isRunning.value ? stopPlanning() : settled().then(() => task && findPlan(task))
          }
        >
          {isRunning.value ? "Stop" : "Find a plan"}
        </Button>
      </header>
      {task && isPlanShown && <PlanView task={task} />}
      {root && !isPlanShown && own === "domain" && <DomainForm file={file} part={root} />}
      {root && !isPlanShown && own === "problem" && (
        <ProblemForm file={file} part={root} domain={partner} />
      )}
      {pairing && !partner && <MissingPartner file={file} pairing={pairing} />}
    </div>
  );
}
