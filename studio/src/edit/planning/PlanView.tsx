// The choice of search, and what came of a run.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Empty, Problem, Segmented, useAnswer } from "../../ui";
import type { OpenFile } from "..";
import { fieldOf } from "../outline";
import { PlanningGraph } from "./PlanningGraph";
import { partsOf } from "./parts";
import { choice, isOutdated, isRunning, run, type Task } from "./planner";
import type { Progress, Searches } from "./protocol";
import { Stepper } from "./Stepper";

function SearchChoice(): JSX.Element {
  const { searches = [], heuristics = [] } = useAnswer<Searches>("searches") ?? {};
  const chosen = choice.value;
  const search = searches.find(({ name }) => name === chosen.search);
  const change = (more: object): void => {
    choice.value = { ...chosen, ...more };
  };
  return (
    <>
      <label>
        Search
        <select
          value={chosen.search}
          onChange={(event) => {
            choice.value = { search: event.currentTarget.value };
          }}
        >
          {searches.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      {search?.takes_heuristic && (
        <label>
          Heuristic
          <select
            value={chosen.heuristic ?? ""}
            onChange={(event) => change({ heuristic: event.currentTarget.value || undefined })}
          >
            <option value="">usual</option>
            {heuristics.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
      )}
      {search?.takes_weight && (
        <label>
          Weight
          <input
            type="number"
            min={1}
            max={1000}
            value={chosen.weight ?? 2}
            onChange={(event) => change({ weight: Number(event.currentTarget.value) })}
          />
        </label>
      )}
    </>
  );
}

const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function headline({ outcome, plan, cost, optimal, limit }: Progress): string {
  switch (outcome) {
    case "grounding":
      return "Working out the actions…";
    case "searching":
      return cost === null ? "Searching…" : `Searching for a plan under cost ${cost}…`;
    case "plan":
      return `A plan of ${counted(plan?.length ?? 0, "step")}, cost ${cost}${optimal ? ", and none is cheaper" : ""}`;
    case "no-plan":
      return "There is no plan";
    default:
      return `${limit === "stopped" ? "Stopped" : "Out of memory"}; a plan may still exist`;
  }
}

const goalsOf = (problem: OpenFile): string[] =>
  partsOf(problem, "goal").map((goal) => fieldOf(goal, "formula") ?? "");

function Reasons({ lines: [heading = "", ...links] }: { lines: readonly string[] }): JSX.Element {
  return (
    <section class="plan-reasons" aria-label="Why there is no plan">
      <h3>{heading}</h3>
      <ol class="plain-list">
        {links.map((line, index) => (
          <li key={index}>{line.trim()}</li>
        ))}
      </ol>
      <p class="muted">
        Add an action or an effect under Domain, or change the start or the goal under Problem. Then
        find a plan again.
      </p>
    </section>
  );
}

export function PlanView({ task }: { task: Task }): JSX.Element {
  const [view, setView] = useState("steps");
  const isOurs = run.value?.problem === task.problem && run.value.domain === task.domain;
  const shown = isOurs ? run.value : null;
  const progress = shown?.progress;
  const isOver = progress && !isRunning.value;
  return (
    <div class="plan-view">
      <header>
        <SearchChoice />
        <span class="spacer" />
        {isOver && (
          <Segmented
            label="View"
            choices={[
              { id: "steps", title: progress.why ? "Why" : "Steps" },
              { id: "graph", title: "Planning graph" },
            ]}
            chosen={view}
            onChoose={setView}
          />
        )}
      </header>
      {progress && (
        <p class="plan-outcome" data-outcome={progress.outcome}>
          <strong role="status">{headline(progress)}</strong>
          <span class="muted number spacer">
            {counted(progress.states, "state")}, {progress.seconds.toFixed(3)} s
          </span>
          {isOutdated(shown) && <span class="tag warning">edited since; find a plan again</span>}
        </p>
      )}
      {!shown && (
        <Empty title="No plan yet">Choose a search if you like, and press “Find a plan”.</Empty>
      )}
      <Problem error={shown?.error} />
      {isOver && view === "graph" && <PlanningGraph key={progress.run} run={progress.run} />}
      {isOver && view === "steps" && progress.why && <Reasons lines={progress.why.lines} />}
      {isOver && view === "steps" && progress.plan && (
        <Stepper
          key={progress.run}
          run={progress.run}
          plan={progress.plan}
          goals={goalsOf(task.problem)}
        />
      )}
    </div>
  );
}
