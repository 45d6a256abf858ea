// A list of preconditions, effects, starting facts or goals. A plain fact is chosen from menus.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../ui";
import type { OpenFile, Part, Settings } from "..";
import { fieldOf } from "../outline";
import { Chooser, type PartProps, Row, Section, TextField } from "./controls";
import { addPart, partsOf, setPart } from "./parts";

const MOST_SHOWN = 40;

const WORDING = {
  precondition: ["Preconditions", "What must hold before it can be done.", "true", "false"],
  effect: ["Effects", "What it changes.", "makes true", "makes false"],
  fact: ["Start", "What is true at first. All else is false."],
  goal: ["Goal", "What a plan must bring about.", "true", "false"],
} as const;

type Kind = keyof typeof WORDING;

/** What a fact may be made of. */
interface Words {
  /** The types of each predicate's arguments. */
  predicates: ReadonlyMap<string, readonly string[]>;
  /** The names that may be arguments, by type. */
  names: ReadonlyMap<string, readonly string[]>;
}

const typeOf = (part: Part): string => fieldOf(part, "type") ?? "object";

function wordsFor(kind: Kind, domain: OpenFile | null, own: readonly Part[]): Words {
  const predicates = new Map(
    partsOf(domain, "predicate").map((part) => [
      part.label,
      partsOf(domain, "parameter", part).map(typeOf),
    ]),
  );
  if (kind === "precondition" && predicates.size > 0) predicates.set("=", ["object", "object"]);
  const names = new Map<string, string[]>();
  for (const part of [...own, ...partsOf(domain, "constant")]) {
    names.set(typeOf(part), [...(names.get(typeOf(part)) ?? []), part.label]);
  }
  return { predicates, names };
}

/** The predicate with a likely name for each argument: of its type, and not yet used. */
function likelyFact({ predicates, names }: Words, predicate: string): Settings {
  const chosen: string[] = [];
  for (const type of predicates.get(predicate) ?? []) {
    const fitting = names.get(type) ?? [...names.values()].flat();
    const name = fitting.find((each) => !chosen.includes(each)) ?? fitting[0];
    if (name) chosen.push(name);
  }
  return { predicate, arguments: chosen.join(" ") };
}

function Fact({ file, part, words }: PartProps & { words: Words }): JSX.Element {
  const predicate = fieldOf(part, "predicate") ?? "";
  const given = fieldOf(part, "arguments")?.split(" ").filter(Boolean) ?? [];
  const slots = (words.predicates.get(predicate) ?? given).map((_, index) => given[index] ?? "");
  const [, , whenTrue, whenFalse] = WORDING[part.kind as Kind];
  const isNegated = fieldOf(part, "negated") === "true";
  return (
    <>
      {whenTrue && (
        <select
          class="pddl-sign"
          aria-label="True or false"
          data-negated={isNegated}
          value={String(isNegated)}
          onChange={(event) => setPart(file, part, { negated: event.currentTarget.value })}
        >
          <option value="false">{whenTrue}</option>
          <option value="true">{whenFalse}</option>
        </select>
      )}
      <Chooser
        label="Predicate"
        value={predicate}
        groups={new Map([["", [...words.predicates.keys()]]])}
        onChoose={(chosen) => setPart(file, part, likelyFact(words, chosen))}
      />
      {slots.map((name, index) => (
        <Chooser
          key={index}
          label={`Argument ${index + 1}`}
          value={name}
          groups={words.names}
          onChoose={(chosen) =>
            setPart(file, part, { arguments: slots.with(index, chosen).join(" ") })
          }
        />
      ))}
    </>
  );
}

function Formula({ file, part, words }: PartProps & { words: Words }): JSX.Element {
  const [wantsText, setWantsText] = useState(false);
  const isFact = fieldOf(part, "predicate") !== undefined;
  return (
    <Row file={file} part={part}>
      {isFact && !wantsText ? (
        <Fact file={file} part={part} words={words} />
      ) : (
        <TextField file={file} part={part} field="formula" label="Formula" />
      )}
      {isFact && (
        <span class="pddl-as-text">
          <Button
            look="quiet"
            icon="pencil"
            label="Edit as PDDL"
            hint="Edit as PDDL, for or, forall, when and the like"
            pressed={wantsText}
            onClick={() => setWantsText(!wantsText)}
          />
        </span>
      )}
    </Row>
  );
}

interface FormulasProps {
  file: OpenFile;
  holder: Part;
  kind: Kind;
  domain: OpenFile | null;
}

export function Formulas({ file, holder, kind, domain }: FormulasProps): JSX.Element {
  const [filter, setFilter] = useState("");
  const own = partsOf(file, holder.kind === "action" ? "parameter" : "object", holder);
  const words = wordsFor(kind, domain, own);
  const [first] = words.predicates.keys();
  const all = partsOf(file, kind, holder);
  const isLong = all.length > MOST_SHOWN;
  const found = isLong ? all.filter(({ label }) => label.includes(filter.trim())) : all;
  const shown = found.filter(({ id }, index) => index < MOST_SHOWN || id === file.selection.value);
  const add = (predicate: string): Promise<void> => {
    setFilter("");
    return addPart(file, holder, kind, likelyFact(words, predicate));
  };
  const adder = (
    <>
      <Button look="quiet" icon="plus" disabled={!first} onClick={() => first && add(first)}>
        Add {kind}
      </Button>
      {!first && <span class="muted">The domain needs a predicate first.</span>}
      {shown.length < found.length && (
        <span class="muted">
          {found.length - shown.length} more are not shown; filter to see them.
        </span>
      )}
    </>
  );
  return (
    <Section title={WORDING[kind][0]} help={WORDING[kind][1]} add={adder}>
      {isLong && (
        <input
          type="search"
          aria-label="Filter"
          placeholder={`Filter ${all.length} facts`}
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      )}
      {shown.map((part) => (
        <Formula key={all.indexOf(part)} file={file} part={part} words={words} />
      ))}
    </Section>
  );
}
