// The form for the fields of a part, in any language.
import "./forms.css";
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { Field, Settings } from "./protocol";
import { vocabulary } from "./vocabulary";

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

interface ControlProps {
  id: string;
  field: Field;
  value: string;
  onChange: (value: string) => void;
}

function Control({ id, field, value, onChange }: ControlProps): JSX.Element {
  const named = { id, "aria-describedby": `${id}-help` };
  const onInput = ({ currentTarget }: { currentTarget: { value: string } }): void =>
    onChange(currentTarget.value);
  if (field.type === "flag") {
    const toggle = (): void => onChange(value ? "" : "true");
    return <input {...named} type="checkbox" checked={value !== ""} onChange={toggle} />;
  }
  if (field.type === "choice") {
    return (
      <select {...named} value={value} onChange={onInput}>
        {[...new Set([...field.choices, field.value])].map((choice) => (
          <option key={choice} value={choice}>
            {choice || "(none)"}
          </option>
        ))}
      </select>
    );
  }
  const typed = { ...named, value, onInput, spellcheck: false, autocomplete: "off" };
  // An input would drop the line breaks of a value that has some.
  if (field.type === "lines" || field.value.includes("\n"))
    return <textarea {...typed} class="code" rows={5} />;
  const words = vocabulary.value.words.filter(({ kind }) => kind === field.type);
  return (
    <>
      <input {...typed} class={field.type === "text" ? "" : "code"} list={`${id}-words`} />
      <datalist id={`${id}-words`}>
        {words.map(({ name, description }) => (
          <option key={name} value={name} label={description} />
        ))}
      </datalist>
    </>
  );
}

interface FieldsProps {
  fields: readonly Field[];
  /** Only those that differ from the fields' own. */
  values: Settings;
  onChange: (values: Settings) => void;
}

export function Fields({ fields, values, onChange }: FieldsProps): JSX.Element {
  const prefix = useId();
  const change = (field: Field, value: string): void => {
    const { [field.name]: _old, ...others } = values;
    onChange(value === field.value ? others : { ...values, [field.name]: value });
  };
  return (
    <div class="fields">
      {fields.map((field) => (
        <div key={field.name}>
          <label for={`${prefix}-${field.name}`}>{capitalised(field.name)}</label>
          <Control
            id={`${prefix}-${field.name}`}
            field={field}
            value={values[field.name] ?? field.value}
            onChange={(value) => change(field, value)}
          />
          <small id={`${prefix}-${field.name}-help`} class="muted">
            {field.help}
          </small>
        </div>
      ))}
    </div>
  );
}
