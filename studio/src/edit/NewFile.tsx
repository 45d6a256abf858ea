import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button, Dialog, Problem, Segmented, useAttempt, useFirstFocus } from "../ui";
import { FILE_KINDS, type FileKind } from "./fileKinds";
import { createFile, folderFiles, openFile } from "./files";
import { assetText, textAfter } from "./newTexts";
import { folderOf, inFolder } from "./paths";

const blankText = async (path: string, { blank, start }: FileKind): Promise<string> =>
  start ? textAfter(path, { operation: "start", kind: start }) : blank;

async function create(path: string, kind: FileKind, fromStarter: boolean): Promise<void> {
  const [main, ...companions] = fromStarter ? kind.starter : [];
  await createFile(path, main ? await assetText(main) : await blankText(path, kind));
  for (const asset of companions) {
    const beside = folderOf(path) + asset.slice(folderOf(asset).length);
    const exists = folderFiles.peek().some((file) => file.path === beside);
    if (!exists) await createFile(beside, await assetText(asset));
  }
  await openFile(path);
}

export function NewFile(props: { kind?: FileKind; onClose: () => void }): JSX.Element | null {
  const [kind, setKind] = useState(props.kind ?? FILE_KINDS[0]);
  const [name, setName] = useState("");
  const [content, setContent] = useState("starter");
  const attempt = useAttempt(props.onClose);
  const form = useFirstFocus<HTMLFormElement>(props.kind ? "[required]" : ":checked");
  if (!kind) return null;
  const fromStarter = content === "starter" && kind.starter.length > 0;
  const onSubmit = attempt.submitting(() => {
    const typed = name.trim().replace(/^(\.\/)+/, "");
    const path = typed.toLowerCase().endsWith(kind.extension) ? typed : typed + kind.extension;
    return create(inFolder(path), kind, fromStarter);
  });
  return (
    <Dialog title="New file" onClose={props.onClose}>
      <form ref={form} class="edit-form wide" onSubmit={onSubmit} onInput={attempt.forgetError}>
        <fieldset class="file-kinds" aria-label="Kind of file">
          {FILE_KINDS.map((each) => (
            <label key={each.id} class="file-kind">
              <input
                type="radio"
                name="kind"
                aria-label={each.title}
                checked={each === kind}
                onChange={() => setKind(each)}
              />
              <strong>{each.title}</strong>
              <span class="muted">{each.description}</span>
            </label>
          ))}
        </fieldset>
        <div class="new-file-name">
          <label for="new-file-name">Name</label>
          <input
            id="new-file-name"
            required
            pattern="\s*(\./)*([^\s.\/][^\/]*/)*[^\s.\/][^\/]*"
            title="A name that starts with no dot, with any folders before it, as in team/guard"
            autocomplete="off"
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
          <code>{kind.extension}</code>
          <Segmented
            label="Content"
            choices={[
              { id: "starter", title: "An example", disabled: kind.starter.length === 0 },
              { id: "blank", title: "Blank" },
            ]}
            chosen={fromStarter ? "starter" : "blank"}
            onChoose={setContent}
          />
        </div>
        <Problem error={attempt.error} />
        <footer>
          <Button onClick={props.onClose}>Cancel</Button>
          <Button submit look="primary">
            Create
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
