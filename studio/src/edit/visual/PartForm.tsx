// The fields of a part, or of one that is about to be added.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Button, Problem } from "../../ui";
import { Fields } from "../Fields";
import type { Edit, Field, Part, Settings } from "../protocol";
import { vocabulary } from "../vocabulary";
import type { Bench, Point } from "./bench";
import { adding, type Drop } from "./drops";
import { describeWord } from "./entries";
import { Popup } from "./Popup";
import { Sign } from "./Sign";

/** These wait behind "More" while they are empty. */
const SELDOM_USED = [
  "title",
  "comment",
  "description",
  "learned",
  "context",
  "rate",
  "local",
  "completion",
  "drawn",
];

// An arrow's target is in plain sight already.
const isTuckedAway = ({ name, value }: Field): boolean =>
  name === "target" || (!value && SELDOM_USED.includes(name));

interface Shared {
  bench: Bench;
  at: Point;
}

interface FormProps extends Shared {
  title: string;
  kind: string;
  fields: Field[];
  verb: string;
  /** Gives nothing if there is nothing to do. */
  editFor: (changed: Settings) => Edit | undefined;
  children?: ComponentChildren;
}

// A field that names a sense or an action says what that one does and takes.
function explained(field: Field, changed: Settings): Field {
  const value = changed[field.name] ?? field.value;
  const word = vocabulary.value.words.find((it) => it.kind === field.type && it.name === value);
  return word ? { ...field, help: describeWord(word) } : field;
}

function Form(props: FormProps): JSX.Element {
  const { bench, fields } = props;
  const [changed, setChanged] = useState<Settings>({});
  const [showsAll, setShowsAll] = useState(false);
  const [refusal, setRefusal] = useState<string | null>(null);
  const isChanged = Object.keys(changed).length > 0;
  const shown = fields.filter((it) => showsAll || !isTuckedAway(it));
  const close = (): void => {
    bench.popup.value = null;
  };
  const submit = async (event?: Event): Promise<void> => {
    event?.preventDefault();
    if (bench.pending.value > 0) return;
    const edit = props.editFor(changed);
    if (!edit || (await bench.make(edit))) return close();
    setRefusal(bench.file.refusal.value);
    bench.file.refusal.value = null;
  };
  return (
    <Popup label={props.title} at={props.at} onCancel={close} onLeave={isChanged ? submit : close}>
      <form
        class="visual-form"
        onSubmit={submit}
        onKeyDown={(event) =>
          event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit(event)
        }
      >
        <h3>
          <Sign kind={props.kind} />
          <span class="ellipsis">{props.title}</span>
        </h3>
        <Fields
          fields={shown.map((field) => explained(field, changed))}
          values={changed}
          onChange={setChanged}
        />
        {!isChanged && props.children}
        <Problem error={refusal} />
        <footer>
          {shown.length < fields.length && (
            <Button look="quiet" icon="down" onClick={() => setShowsAll(true)}>
              More
            </Button>
          )}
          <span class="spacer" />
          <Button onClick={close}>Cancel</Button>
          <Button look="primary" submit>
            {props.verb}
          </Button>
        </footer>
      </form>
    </Popup>
  );
}

/** The parts within one that have no place of their own in the picture, such as its arguments. */
function HiddenParts({ bench, part, at }: Shared & { part: Part }): JSX.Element | null {
  const parts = bench.parts.value;
  const hidden = parts
    .within(part)
    .filter((child) => child.kind === "argument" || part.targets.length > 0);
  const addArgument = (): void => {
    bench.perform(adding(parts, { kind: "argument", values: {} }, "into", part), at);
  };
  if (hidden.length === 0 && !part.into.includes("argument")) return null;
  return (
    <div class="visual-chips">
      {hidden.map((child) => (
        <span key={child.id} class="visual-chip">
          <button type="button" class="ellipsis" onClick={() => bench.openForm(child, at)}>
            {parts.describe(child)}
          </button>
          <Button
            look="quiet"
            icon="close"
            label={`Delete ${parts.describe(child)}`}
            onClick={() => {
              bench.popup.value = null;
              bench.remove(child);
            }}
          />
        </span>
      ))}
      {part.into.includes("argument") && (
        <Button look="quiet" icon="plus" onClick={addArgument}>
          Add an argument
        </Button>
      )}
    </div>
  );
}

export function PartForm(props: Shared & { part: Part }): JSX.Element {
  const { bench, part } = props;
  const editFor = (changed: Settings): Edit | undefined =>
    Object.keys(changed).length
      ? { operation: "set", part: part.id, settings: changed }
      : undefined;
  return (
    <Form
      {...props}
      title={`Edit ${bench.parts.value.describe(part)}`}
      kind={part.kind}
      fields={part.fields}
      verb="Apply"
      editFor={editFor}
    >
      <HiddenParts {...props} />
    </Form>
  );
}

/** What is left empty gets a default. */
export function AddingForm(props: Shared & { drop: Drop; edit: Edit }): JSX.Element {
  const { bench, drop, edit } = props;
  const given = edit.settings ?? {};
  const kind = bench.parts.value.kind(edit.kind ?? "");
  const fields = (kind?.fields ?? []).map((it) => ({ ...it, value: given[it.name] ?? "" }));
  const editFor = (changed: Settings): Edit => ({
    ...edit,
    settings: Object.fromEntries(Object.entries({ ...given, ...changed }).filter(([, it]) => it)),
  });
  return (
    <Form
      {...props}
      title={drop.says}
      kind={edit.kind ?? ""}
      fields={fields}
      verb="Add"
      editFor={editFor}
    />
  );
}
