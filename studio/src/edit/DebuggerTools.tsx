// The debugger's ways into the editors.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { reportError } from "../state/notices";
import { pause } from "../state/playback";
import { useShortcuts } from "../state/shortcuts";
import { Button } from "../ui";
import { openFile } from "./files";
import { SaveTest } from "./SaveTest";

const BUILT_IN = "builtin:";

/** `path` and `line` are those of the node that is selected, or else at work. */
export function DebuggerTools({ path, line }: { path: string; line: number }): JSX.Element {
  const [isSaving, setSaving] = useState(false);
  const edit = async (): Promise<void> => {
    if (path.startsWith(BUILT_IN)) {
      return reportError(
        "This brain is built in. Select an agent of your own, or start from an example.",
      );
    }
    await pause();
    await openFile(path, { line });
  };
  const saveTest = (): void => {
    pause();
    setSaving(true);
  };
  useShortcuts("The loop", [
    { keys: ["F2"], does: "Edit the brain at this node", run: edit },
    { keys: ["F7"], does: "Save this moment as a test", run: saveTest },
  ]);
  return (
    <>
      <Button hint="Save this moment as a test (F7)" onClick={saveTest}>
        Make a test
      </Button>
      <Button icon="pencil" hint="Pause, and change this brain (F2)" onClick={edit}>
        Change
      </Button>
      {isSaving && <SaveTest onClose={() => setSaving(false)} />}
    </>
  );
}
