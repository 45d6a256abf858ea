// Writes the C for a new sense or action of the user's own game.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { connection } from "../connection";
import { messageOf, notify } from "../state/notices";
import { Button, Dialog, Problem, Segmented, useAttempt, useFirstFocus } from "../ui";
import { createFile, openFile } from "./files";
import { inFolder } from "./paths";
import { type Column, type Row, RowTable } from "./RowTable";

const TYPES = ["any", "boolean", "number", "text", "entity"];
const KINDS = [
  { id: "sense", title: "Sense", hint: "Answers a question about the world" },
  { id: "action", title: "Action", hint: "Does something, perhaps over many ticks" },
];
const PARAMETER_COLUMNS: readonly Column[] = [
  { key: "name" },
  { key: "type", example: "any, or A|B", offers: TYPES },
  { key: "default" },
  { key: "description" },
];
const FIELD_COLUMNS: readonly Column[] = [
  { key: "name" },
  {
    key: "type",
    example: "type, such as int32 or float[3]",
    offers: ["bool", "int32", "int64", "float", "double", "entity"],
  },
];

interface Primitive {
  is_action: boolean;
  name: string;
  description: string;
  type: string;
  parameters: Row[];
  fields: Row[];
}

interface Written {
  file: string;
  function: string;
  code: string;
}

const BLANK: Primitive = {
  is_action: false,
  name: "",
  description: "",
  type: "any",
  parameters: [],
  fields: [],
};

function write({ type, fields, ...shared }: Primitive): Promise<Written> {
  return connection.call("primitive", { ...shared, ...(shared.is_action ? { fields } : { type }) });
}

function Preview({ primitive }: { primitive: Primitive }): JSX.Element {
  const [shown, setShown] = useState<Written | string | null>(null);
  // Answers come in the order of their requests.
  useEffect(() => {
    write(primitive).then(setShown, (error) => setShown(messageOf(error)));
  }, [primitive]);
  const code = primitive.name && typeof shown === "object" ? shown : null;
  return (
    <section class="primitive-preview" aria-label="The C">
      <strong>{code?.file ?? "The C"}</strong>
      {code ? (
        <textarea readOnly wrap="off" aria-label={code.file} value={code.code} />
      ) : (
        <p class="muted">{primitive.name ? `Not yet: ${shown}.` : "It appears as you type."}</p>
      )}
    </section>
  );
}

export function NewPrimitive({ onClose }: { onClose: () => void }): JSX.Element {
  const [primitive, setPrimitive] = useState(BLANK);
  const [folder, setFolder] = useState("");
  const attempt = useAttempt(onClose);
  const form = useFirstFocus<HTMLFormElement>();
  const change = (changes: Partial<Primitive>): void => setPrimitive({ ...primitive, ...changes });
  const create = async (): Promise<void> => {
    const written = await write(primitive);
    const path = inFolder(
      [folder.trim().replace(/\/$/, ""), written.file].filter(Boolean).join("/"),
    );
    await createFile(path, written.code);
    await openFile(path);
    notify(`Fill in its callbacks, and call ${written.function} where the game defines its words.`);
  };
  const typed = (key: "name" | "description"): object => ({
    value: primitive[key],
    autocomplete: "off",
    onInput: (event: Event) => change({ [key]: (event.target as HTMLInputElement).value }),
  });
  return (
    <Dialog title="New primitive" onClose={onClose}>
      <form
        ref={form}
        class="edit-form primitive"
        onSubmit={attempt.submitting(create)}
        onInput={attempt.forgetError}
      >
        <div class="primitive-fields">
          <p class="muted">
            A sense or an action for your own game, as a C file that registers it.
          </p>
          <div class="form-row">
            <Segmented
              label="Kind"
              choices={KINDS}
              chosen={primitive.is_action ? "action" : "sense"}
              onChoose={(id) => change({ is_action: id === "action" })}
            />
            <label class="field spacer">
              Name
              <input required {...typed("name")} />
            </label>
            {!primitive.is_action && (
              <label class="field short">
                Answer
                <select
                  onChange={(event) => change({ type: event.currentTarget.value })}
                  value={primitive.type}
                >
                  {TYPES.map((type) => (
                    <option key={type}>{type}</option>
                  ))}
                </select>
              </label>
            )}
          </div>
          <label class="field">
            Description
            <input {...typed("description")} />
          </label>
          <RowTable
            title="Parameters"
            noun="parameter"
            columns={PARAMETER_COLUMNS}
            rows={primitive.parameters}
            onChange={(parameters) => change({ parameters })}
          />
          {primitive.is_action && (
            <RowTable
              title="What it remembers while it runs"
              noun="field"
              columns={FIELD_COLUMNS}
              rows={primitive.fields}
              onChange={(fields) => change({ fields })}
            />
          )}
          <label class="field">
            Subfolder
            <input
              placeholder="none"
              value={folder}
              onInput={(event) => setFolder(event.currentTarget.value)}
            />
          </label>
        </div>
        <Preview primitive={primitive} />
        <Problem error={attempt.error} />
        <footer>
          <Button onClick={onClose}>Cancel</Button>
          <Button submit look="primary">
            Write the file
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
