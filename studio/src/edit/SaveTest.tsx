// Saves the selected agent's moment as a test.
import { inFolder } from "./paths";
import "./forms.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { connection } from "../connection";
import { notify } from "../state/notices";
import { step } from "../state/playback";
import { selectedAgent, subject } from "../state/session";
import { Button, Dialog, Problem, useAttempt, useFirstFocus } from "../ui";
import { openFile } from "./files";

export function SaveTest({ onClose }: { onClose: () => void }): JSX.Element {
  const [moment] = useState({ agent: selectedAgent.peek() ?? 0, step: step.peek() });
  const name = subject.value?.agents[moment.agent]?.name ?? "agent";
  const [path, setPath] = useState(`${name.replace(/[^\w-]+/g, "-")}-${moment.step}.test`);
  const [wanted, setWanted] = useState("");
  const attempt = useAttempt(onClose);
  const form = useFirstFocus<HTMLFormElement>();
  const save = async (): Promise<void> => {
    const file = path.endsWith(".test") ? path : `${path}.test`;
    await connection.call("save_test", {
      ...moment,
      path: inFolder(file),
      wanted: wanted.trim() || null,
    });
    const verdict = wanted.trim() ? "fails until the brain is mended" : "passes";
    notify(`Wrote ${file}, which ${verdict}. Run it with: wits test`);
    await openFile(inFolder(file));
  };
  return (
    <Dialog title="Save this moment as a test" onClose={onClose}>
      <form
        ref={form}
        class="edit-form"
        onSubmit={attempt.submitting(save)}
        onInput={attempt.forgetError}
      >
        <p class="muted">
          {`The test gives the brain of ${name} what it knew at tick ${moment.step}, with no game, and checks what it does.`}
        </p>
        <label class="field">
          File
          <input required value={path} onInput={(event) => setPath(event.currentTarget.value)} />
        </label>
        <label class="field">
          The action that it should have run
          <input
            placeholder="Leave this empty if it did the right thing"
            value={wanted}
            onInput={(event) => setWanted(event.currentTarget.value)}
          />
        </label>
        <Problem error={attempt.error} />
        <footer>
          <Button onClick={onClose}>Cancel</Button>
          <Button submit look="primary" disabled={attempt.busy}>
            Save the test
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
