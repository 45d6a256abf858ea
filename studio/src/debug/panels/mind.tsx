// The panels that show what the agent holds.
import type { JSX } from "preact";
import { playState } from "../../state/session";
import { Empty } from "../../ui";
import type { Line, Mind, Named } from "../protocol";
import { Linked } from "./parts";

export interface MindProps {
  mind: Mind;
  /** Whether a text gets through the filter. */
  passes: (text: string) => boolean;
}

const SOURCES = [
  ["percept", "Perceived"],
  ["own", "Its own"],
  ["told", "Told by others"],
  ["shared", "Shared by all"],
] as const;

function Values(props: { title: string; values: Named[] }): JSX.Element | null {
  if (props.values.length === 0) return null;
  return (
    <section>
      <h3>{props.title}</h3>
      <dl class="debug-values">
        {props.values.map(({ name, value, old }, index) => (
          <div
            key={index}
            title={`${name}: ${value}${old ? ", when last asked" : ""}`}
            data-value={value}
            class={old ? "muted" : ""}
          >
            <dt class="ellipsis">{name}</dt>
            <dd class="ellipsis">{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Lines(props: { title: string; lines: Line[]; numbered?: boolean }): JSX.Element | null {
  if (props.lines.length === 0) return null;
  return (
    <section>
      <h3>{props.title}</h3>
      <ol>
        {props.lines.map((line, index) => (
          <li key={index}>
            <Linked at={line}>
              {props.numbered && <span class="debug-number">{index + 1}</span>}
              <code>{line.text}</code>
            </Linked>
          </li>
        ))}
      </ol>
    </section>
  );
}

export function Senses({ mind, passes }: MindProps): JSX.Element {
  if (mind.senses.length + mind.variables.length === 0) {
    return <Empty title="No senses">None has been recorded for this agent so far.</Empty>;
  }
  return (
    <>
      <Values title="Variables" values={mind.variables.filter(({ name }) => passes(name))} />
      <Values
        title="Senses"
        values={mind.senses
          .filter(({ name }) => passes(name))
          .sort((a, b) => a.name.localeCompare(b.name))}
      />
    </>
  );
}

export function Facts({ mind, passes }: MindProps): JSX.Element {
  if (mind.facts.length === 0) {
    return <Empty title="No facts">Rules, planners and AgentSpeak keep what they know here.</Empty>;
  }
  const groups = SOURCES.map(([source, title]) => ({
    title,
    facts: mind.facts.filter((fact) => fact.source === source && passes(fact.text)),
  }));
  return (
    <>
      {groups
        .filter(({ facts }) => facts.length > 0)
        .map(({ title, facts }) => (
          <section key={title}>
            <h3>{`${title} (${facts.length})`}</h3>
            <ul class="debug-facts">
              {facts.map(({ text }, index) => (
                <li key={index}>
                  <code>{text}</code>
                </li>
              ))}
            </ul>
          </section>
        ))}
    </>
  );
}

export function Intentions({ mind }: MindProps): JSX.Element {
  if (mind.intentions.length === 0) {
    return (
      <Empty title="No intentions">An AgentSpeak agent has one for each goal under way.</Empty>
    );
  }
  return (
    <>
      {mind.intentions.map(({ text, frames }, index) => (
        <Lines key={index} title={`Intention ${text}`} lines={frames} />
      ))}
    </>
  );
}

export function Plan({ mind }: MindProps): JSX.Element {
  if (mind.actions.length + mind.goals.length === 0) {
    return <Empty title="No plan">No action is running, and no planner has a goal.</Empty>;
  }
  return (
    <>
      <Lines title="Goals" lines={mind.goals} />
      <Lines title="Steps left" lines={mind.plan} numbered />
      <Lines title="Running now" lines={mind.actions} />
    </>
  );
}

export function Timers({ mind }: MindProps): JSX.Element {
  if (mind.timers.length === 0) {
    return <Empty title="No timers">Timed transitions, waits and delayed events show here.</Empty>;
  }
  const now = playState.value?.seconds ?? 0;
  return (
    <ol>
      {mind.timers
        .toSorted((a, b) => a.due - b.due)
        .map((timer, index) => (
          <li key={index}>
            <Linked at={timer}>
              <span class="debug-time">{`in ${Math.max(0, timer.due - now).toFixed(2)} s`}</span>
              <code>{timer.text}</code>
            </Linked>
          </li>
        ))}
    </ol>
  );
}

export function Mail({ mind, passes }: MindProps): JSX.Element {
  if (mind.mail.length === 0) {
    return (
      <Empty title="No mail">Messages from other agents and the game's events show here.</Empty>
    );
  }
  const letters = mind.mail.map((letter) => ({
    ...letter,
    from: letter.verb ? `${letter.verb} from ${letter.sender ?? "the game"}` : "event",
  }));
  return (
    <ol>
      {letters
        .filter(({ from, text }) => passes(`${from} ${text}`))
        .toReversed()
        .map(({ seconds, from, text }, index) => (
          <li key={index} class="debug-line">
            <span class="debug-time">{`${seconds.toFixed(2)} s`}</span>
            <span class="debug-sender ellipsis">{from}</span>
            <code>{text}</code>
          </li>
        ))}
    </ol>
  );
}
