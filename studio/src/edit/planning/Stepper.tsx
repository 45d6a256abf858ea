// A plan's steps, and the state after the chosen one.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button, clamp, Problem } from "../../ui";
import type { PlanState, Step } from "./protocol";
import { SceneView } from "./SceneView";
import { useRunAnswer } from "./useRunAnswer";

const MILLISECONDS_A_STEP = 650;

function Facts({ state, goals }: { state: PlanState; goals: readonly string[] }): JSX.Element {
  const changes = [
    ["goal", "Goal", goals],
    ["added", "Now true", state.added],
    ["deleted", "No longer true", state.deleted],
    ["kept", state.step ? "Still true" : "True at the start", state.kept],
  ] as const;
  return (
    <section class="plan-facts" aria-label="State">
      {changes.map(
        ([change, title, facts]) =>
          facts.length > 0 && (
            <div key={change}>
              <h3>{title}</h3>
              <ul class="plain-list" aria-label={title}>
                {facts.map((fact) => (
                  <li key={fact} class={change}>
                    {fact}
                  </li>
                ))}
              </ul>
            </div>
          ),
      )}
      <p class="muted">Facts that no action changes are left out.</p>
    </section>
  );
}

interface StepperProps {
  run: number;
  plan: readonly Step[];
  goals: readonly string[];
}

export function Stepper({ run, plan, goals }: StepperProps): JSX.Element {
  const [step, setStep] = useState(0);
  const [wantsToPlay, setPlaying] = useState(false);
  const { result: state, error } = useRunAnswer<PlanState>("plan_state", run, step);
  const list = useRef<HTMLDivElement>(null);
  const isPlaying = wantsToPlay && step < plan.length;
  useEffect(() => {
    if (!isPlaying || state?.step !== step) return;
    const timer = setTimeout(() => setStep(step + 1), MILLISECONDS_A_STEP);
    return () => clearTimeout(timer);
  }, [isPlaying, step, state]);
  useEffect(() => {
    const row = list.current?.children[step] as HTMLElement | undefined;
    row?.scrollIntoView({ block: "nearest" });
    if (list.current?.contains(document.activeElement)) row?.focus();
  }, [step]);
  const goTo = (wanted: number): void => {
    setPlaying(false);
    setStep(clamp(wanted, 0, plan.length));
  };
  const play = (): void => {
    if (step === plan.length) setStep(0);
    setPlaying(!isPlaying);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const wanted = { ArrowUp: step - 1, ArrowDown: step + 1, Home: 0, End: plan.length }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    goTo(wanted);
  };
  const rows = [{ action: "Start", arguments: [] }, ...plan];
  return (
    <div class="plan-stepper">
      <div class="plan-steps">
        <div class="plan-controls">
          <Button icon="stepBack" label="Step back" onClick={() => goTo(step - 1)} />
          <Button icon={isPlaying ? "pause" : "play"} onClick={play}>
            {isPlaying ? "Pause" : "Play the plan"}
          </Button>
          <Button icon="stepForward" label="Step on" onClick={() => goTo(step + 1)} />
        </div>
        <div
          ref={list}
          role="toolbar"
          aria-orientation="vertical"
          aria-label="Steps"
          onKeyDown={onKeyDown}
        >
          {rows.map(({ action, arguments: objects }, index) => (
            <button
              key={index}
              type="button"
              class="row-button"
              aria-pressed={index === step}
              tabIndex={index === step ? 0 : -1}
              onClick={() => goTo(index)}
            >
              <span class="muted number">{index || ""}</span>
              <span>
                <strong>{action}</strong> {objects.join(" ")}
              </span>
            </button>
          ))}
        </div>
      </div>
      <div class="plan-state" data-step={state?.step}>
        <Problem error={error} />
        {state?.scene && <SceneView scene={state.scene} />}
        {state && <Facts state={state} goals={goals} />}
      </div>
    </div>
  );
}
