// Two ways to pick one of a few: tabs over a panel, and a row of buttons.
import type { JSX } from "preact";
import { Button } from "./Button";
import type { IconName } from "./Icon";

export interface Choice<Id> {
  id: Id;
  title: string;
  icon?: IconName;
  hint?: string;
  disabled?: boolean;
}

interface ChoicesProps<Id> {
  label: string;
  choices: readonly Choice<Id>[];
  chosen: Id;
  onChoose: (id: Id) => void;
}

/** The one after `chosen`, and after the last the first. */
export function nextChoice<Id>(choices: readonly Choice<Id>[], chosen: Id): Id {
  const index = choices.findIndex(({ id }) => id === chosen);
  return choices[(index + 1) % choices.length]?.id ?? chosen;
}

export function Tabs<Id extends string>(props: ChoicesProps<Id>): JSX.Element {
  const { choices, chosen, onChoose } = props;
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!move) return;
    event.preventDefault();
    const index = (choices.findIndex(({ id }) => id === chosen) + move) % choices.length;
    const next = choices.at(index);
    if (next) onChoose(next.id);
    [...(event.currentTarget as HTMLElement).querySelectorAll("button")].at(index)?.focus();
  };
  return (
    <div class="tabs" role="tablist" aria-label={props.label} onKeyDown={onKeyDown}>
      {choices.map(({ id, title, hint }) => (
        <button
          key={id}
          type="button"
          role="tab"
          title={hint}
          aria-selected={id === chosen}
          tabIndex={id === chosen ? 0 : -1}
          onClick={() => onChoose(id)}
        >
          {title}
        </button>
      ))}
    </div>
  );
}

export function Segmented<Id extends string>(props: ChoicesProps<Id>): JSX.Element {
  return (
    <fieldset class="segmented" aria-label={props.label}>
      {props.choices.map(({ id, title, icon, hint, disabled }) => (
        <Button
          key={id}
          look="quiet"
          icon={icon}
          hint={hint}
          disabled={disabled}
          pressed={id === props.chosen}
          onClick={() => props.onChoose(id)}
        >
          {title}
        </Button>
      ))}
    </fieldset>
  );
}
