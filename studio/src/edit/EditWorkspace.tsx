import "./edit.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { connection } from "../connection";
import { reportError } from "../state/notices";
import { Button, Split } from "../ui";
import { FileEditor } from "./FileEditor";
import { FileList } from "./FileList";
import { FILE_KINDS, type FileKind } from "./fileKinds";
import { folderFiles, lookAtDisk, refreshFolder, restoreFiles, shownFile } from "./files";
import { NewFile } from "./NewFile";
import { NewPrimitive } from "./NewPrimitive";
import { PlanningExamples } from "./planning/PlanningExamples";

const LOOK_MILLISECONDS = 1000;

function useDisk(): void {
  const isOpen = connection.link.value === "open";
  useEffect(() => {
    if (!isOpen) return;
    let isLooking = false;
    const look = async (): Promise<void> => {
      if (isLooking || document.hidden) return;
      isLooking = true;
      // A look that fails is made again, and a save that fails says why.
      await Promise.allSettled([refreshFolder(), lookAtDisk()]);
      isLooking = false;
    };
    restoreFiles().then(look, reportError);
    const timer = setInterval(look, LOOK_MILLISECONDS);
    return () => clearInterval(timer);
  }, [isOpen]);
}

function Welcome({ onChoose }: { onChoose: (kind: FileKind) => void }): JSX.Element {
  const hasFiles = folderFiles.value.length > 0;
  return (
    <div class="edit-welcome">
      <h2>{hasFiles ? "Choose a file on the left, or make a new one" : "Make your first brain"}</h2>
      <p class="muted">
        Change it as a picture or as text, and press Play to see it in a match. A reactive plan is
        the quickest start.
      </p>
      <div class="cards">
        {FILE_KINDS.map((kind) => (
          <button key={kind.id} type="button" class="card" onClick={() => onChoose(kind)}>
            <strong>{kind.title}</strong>
            <code class="muted">{kind.extension}</code>
            <span class="muted">{kind.description}</span>
          </button>
        ))}
      </div>
      <h3>Or watch the planner solve a task</h3>
      <PlanningExamples />
    </div>
  );
}

export function EditWorkspace(): JSX.Element {
  const [errand, setErrand] = useState<FileKind | "file" | "primitive" | null>(null);
  const file = shownFile.value;
  const onClose = (): void => setErrand(null);
  useDisk();
  return (
    <Split label="the files" direction="row" initial={0.13} least={[170, 500]}>
      <aside class="edit-side">
        <Button icon="plus" onClick={() => setErrand("file")}>
          New file
        </Button>
        <FileList />
        <Button
          look="quiet"
          icon="plug"
          hint="Write the C for a new sense or action of your own game"
          onClick={() => setErrand("primitive")}
        >
          New primitive
        </Button>
        {errand === "primitive" && <NewPrimitive onClose={onClose} />}
        {errand && errand !== "primitive" && (
          <NewFile kind={errand === "file" ? undefined : errand} onClose={onClose} />
        )}
      </aside>
      {file ? <FileEditor key={file.path} file={file} /> : <Welcome onChoose={setErrand} />}
    </Split>
  );
}
