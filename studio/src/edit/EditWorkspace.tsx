import "./edit.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { SourceView } from "../source";
import { reportError } from "../state/notices";
import { useShortcuts } from "../state/shortcuts";
import { Button, Empty, Split } from "../ui";
import { VISUAL_EDITORS } from "./editors";
import { folderFiles, openFile, refreshFolder, shownFile } from "./files";
import { NewFile } from "./NewFile";
import type { OpenFile } from "./OpenFile";

function FileEditor({ file }: { file: OpenFile }): JSX.Element {
  const visual = VISUAL_EDITORS.find(({ suits }) => suits(file));
  const save = (): Promise<unknown> => file.disk.save().catch(reportError);
  useShortcuts("Editor", [
    { keys: ["Ctrl+s"], does: "Save", run: save },
    { keys: ["Ctrl+z"], does: "Undo", run: file.undo },
    { keys: ["Ctrl+y", "Ctrl+Shift+z"], does: "Redo", run: file.redo },
  ]);
  const text = (
    <SourceView
      path={file.path}
      text={file.text.value}
      onChange={(_text, update) => file.history.type(update)}
    />
  );
  return (
    <section class="file-editor" aria-label="Editor" data-path={file.path}>
      <header class="edit-toolbar">
        <strong class="spacer">{file.path}</strong>
        <select
          aria-label="Vocabulary"
          value={file.vocabularyName}
          onChange={(event) => {
            file.vocabularyName.value = event.currentTarget.value;
            file.study();
          }}
        >
          {["", "deathmatch", "ctf", "workers", "stealth"].map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <Button onClick={file.undo}>Undo</Button>
        <Button onClick={file.redo}>Redo</Button>
        <Button disabled={!file.disk.isUnsaved.value} onClick={save}>
          Save
        </Button>
      </header>
      {file.refusal.value && <p role="alert">{file.refusal}</p>}
      <div class="edit-panes">
        {visual ? (
          <Split label="the text" direction="row" initial={0.63} least={[320, 240]}>
            <visual.Editor file={file} />
            {text}
          </Split>
        ) : (
          text
        )}
      </div>
    </section>
  );
}

export function EditWorkspace(): JSX.Element {
  const [isCreating, setCreating] = useState(false);
  const file = shownFile.value;
  useEffect(() => void refreshFolder().catch(reportError), []);
  return (
    <Split label="the files" direction="row" initial={0.14} least={[170, 500]}>
      <nav class="file-list" aria-label="Files">
        <Button icon="plus" onClick={() => setCreating(true)}>
          New file
        </Button>
        {folderFiles.value.map(({ path }) => (
          <button
            key={path}
            type="button"
            class="row-button"
            title={path}
            onClick={() => openFile(path)}
          >
            {path}
          </button>
        ))}
        {isCreating && <NewFile onClose={() => setCreating(false)} />}
      </nav>
      {file ? <FileEditor key={file.path} file={file} /> : <Empty title="Choose a file" />}
    </Split>
  );
}
