// The pieces that the forms of domains and problems are made of.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../ui";
import type { OpenFile, Part } from "..";
import { fieldOf } from "../outline";
import { addPart, deletePart, faultOf, newPart, partsOf, setPart } from "./parts";

export interface PartProps {
  file: OpenFile;
  part: Part;
}

/** Sets a field on Enter or on leaving. Text that is refused stays, to be put right. */
export function TextField(props: PartProps & { field: string; label: string }): JSX.Element {
  const { file, part, field } = props;
  const value = fieldOf(part, field) ?? "";
  const [typed, setTyped] = useState<string | null>(null);
  const [isRefused, setRefused] = useState(false);
  const forget = (): void => {
    setTyped(null);
    setRefused(false);
  };
  useEffect(forget, [value]);
  const commit = async (text: string): Promise<void> => {
    if (await setPart(file, part, { [field]: text })) forget();
    else setRefused(true);
  };
  const shown = typed ?? value;
  const shared = {
    value: shown,
    spellcheck: false,
    "aria-label": props.label,
    "aria-invalid": isRefused,
    onInput: (event: Event) => setTyped((event.currentTarget as HTMLInputElement).value),
    onChange: (event: Event) => commit((event.currentTarget as HTMLInputElement).value),
    onKeyDown: (event: KeyboardEvent) => event.key === "Escape" && forget(),
  };
  return field === "formula" ? (
    <textarea class="pddl-formula" rows={Math.min(shown.split("\n").length, 12)} {...shared} />
  ) : (
    <input class="pddl-name" autocomplete="off" size={Math.max(shown.length, 6)} {...shared} />
  );
}

interface ChooserProps {
  label: string;
  value: string;
  /** Lists under headings; "" is none. */
  groups: ReadonlyMap<string, readonly string[]>;
  onChoose: (value: string) => void;
}

/** A value that is not on offer is shown all the same, since the text has it. */
export function Chooser({ label, value, groups, onChoose }: ChooserProps): JSX.Element {
  const isOffered = [...groups.values()].some((names) => names.includes(value));
  const options = (names: readonly string[]): JSX.Element[] =>
    names.map((name) => <option key={name}>{name}</option>);
  return (
    <select
      class="pddl-name"
      aria-label={label}
      value={value}
      onChange={(event) => onChoose(event.currentTarget.value)}
    >
      {!isOffered && <option value={value}>{value || "choose…"}</option>}
      {[...groups].map(([heading, names]) =>
        heading ? (
          <optgroup key={heading} label={heading}>
            {options(names)}
          </optgroup>
        ) : (
          options(names)
        ),
      )}
    </select>
  );
}

/** A line of a form. It can be deleted, shows the checker's objection, and a new one takes focus. */
export function Row(
  props: PartProps & { name?: string; children: ComponentChildren },
): JSX.Element {
  const { file, part } = props;
  const element = useRef<HTMLFieldSetElement>(null);
  const isNew = newPart.value === part.id;
  useEffect(() => {
    if (!isNew) return;
    newPart.value = null;
    const first = element.current?.querySelector<HTMLElement>(".pddl-name, .pddl-formula");
    first?.focus();
    if (first instanceof HTMLInputElement) first.select();
  }, [isNew]);
  const name = props.name ?? `${part.kind} ${part.label}`;
  const fault = part.into.length === 0 ? faultOf(file, part) : undefined;
  const remove = async (): Promise<void> => {
    const section = element.current?.closest(".pddl-section, .pddl-form");
    await deletePart(file, part);
    if (!section?.contains(document.activeElement)) {
      section?.querySelector<HTMLElement>(".pddl-add button, nav button")?.focus();
    }
  };
  return (
    <fieldset ref={element} class={`pddl-row ${part.kind}`} aria-label={name}>
      <div class="pddl-controls">{props.children}</div>
      <Button look="quiet" icon="close" label={`Delete the ${name}`} onClick={remove}>
        {part.kind === "action" && "Delete"}
      </Button>
      {fault && <p class="pddl-fault">{fault}</p>}
    </fieldset>
  );
}

interface SectionProps {
  title: string;
  help: string;
  add?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, help, add, children }: SectionProps): JSX.Element {
  return (
    <section class="pddl-section" aria-label={title}>
      <header>
        <h3>{title}</h3>
        <span class="muted">{help}</span>
      </header>
      {children}
      {add && <div class="pddl-add">{add}</div>}
    </section>
  );
}

export const typesOf = (domain: OpenFile | null): string[] =>
  partsOf(domain, "type").map(({ label }) => label);

interface TypedNamesProps {
  file: OpenFile;
  holder: Part;
  kind: "type" | "constant" | "object" | "parameter";
  types: readonly string[];
}

/** Names, each with its type, and a button for one more. */
export function TypedNames({ file, holder, kind, types }: TypedNamesProps): JSX.Element {
  const parts = partsOf(file, kind, holder);
  const noun = kind === "parameter" ? "argument" : kind;
  const usualType = kind === "type" ? undefined : (fieldOf(parts.at(-1), "type") ?? types[0]);
  const add = (): Promise<void> =>
    addPart(file, holder, kind, usualType ? { type: usualType } : {});
  return (
    <div class="pddl-names">
      {parts.map((part, index) => (
        <Row key={index} file={file} part={part} name={`${noun} ${part.label}`}>
          <TextField file={file} part={part} field="name" label="Name" />
          <span class="muted">{kind === "type" ? "is a kind of" : ":"}</span>
          <Chooser
            label="Type"
            value={fieldOf(part, "type") ?? ""}
            groups={
              new Map([
                ["", ["object", ...types.filter((type) => kind !== "type" || type !== part.label)]],
              ])
            }
            onChoose={(type) => setPart(file, part, { type })}
          />
        </Row>
      ))}
      <div class="pddl-add">
        <Button look="quiet" icon="plus" onClick={add}>
          Add {noun}
        </Button>
      </div>
    </div>
  );
}

/** What the forms have no place for. */
export function OtherSections({ file }: { file: OpenFile }): JSX.Element | null {
  const parts = partsOf(file, "section");
  if (parts.length === 0) return null;
  return (
    <Section title="In PDDL" help="The rest of the file, as it is written.">
      {parts.map((part, index) => (
        <Row key={index} file={file} part={part}>
          <TextField file={file} part={part} field="formula" label="Text" />
        </Row>
      ))}
    </Section>
  );
}
