import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { Button } from "../ui";

export type Row = Record<string, string>;

export interface Column {
  key: string;
  example?: string;
  offers?: readonly string[];
}

interface RowTableProps {
  title: string;
  noun: string;
  columns: readonly Column[];
  rows: Row[];
  onChange: (rows: Row[]) => void;
}

/** Rows of short texts, which the user adds and removes. */
export function RowTable({ title, noun, columns, rows, onChange }: RowTableProps): JSX.Element {
  const id = useId();
  return (
    <fieldset class="row-table">
      <legend>{title}</legend>
      {rows.map((row, index) => (
        <div key={index}>
          {columns.map(({ key, example }) => (
            <input
              key={key}
              aria-label={`${key} of ${noun} ${index + 1}`}
              placeholder={example ?? key}
              list={`${id}-${key}`}
              value={row[key] ?? ""}
              onInput={(event) =>
                onChange(rows.with(index, { ...row, [key]: event.currentTarget.value }))
              }
            />
          ))}
          <Button
            look="quiet"
            icon="close"
            label={`Remove ${noun} ${index + 1}`}
            onClick={() => onChange(rows.toSpliced(index, 1))}
          />
        </div>
      ))}
      {columns.map(({ key, offers }) => (
        <datalist key={key} id={`${id}-${key}`}>
          {offers?.map((offer) => (
            <option key={offer} value={offer} />
          ))}
        </datalist>
      ))}
      <Button icon="plus" onClick={() => onChange([...rows, { name: "" }])}>
        {`Add a ${noun}`}
      </Button>
    </fieldset>
  );
}
