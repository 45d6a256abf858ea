import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { CallError, connection } from "../connection";
import { notify } from "../state/notices";
import { subject } from "../state/session";
import { Button, Problem, useAttempt } from "../ui";

function suggestedPath(): string {
  const start = subject.peek()?.start;
  return start ? `${start.game}-${start.seed}.replay` : "game.trace";
}

export function SaveForm({ onDone }: { onDone: () => void }): JSX.Element {
  const [path, setPath] = useState(suggestedPath);
  const [tried, setTried] = useState("");
  const attempt = useAttempt(onDone);
  const save = (replace: boolean): void => {
    setTried(path);
    attempt.run(async () => {
      const saved = await connection.call<{ path: string }>("save", { path, replace });
      notify(`Saved ${saved.path}.`);
    });
  };
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    save(false);
  };
  const error = path === tried ? attempt.error : null;
  return (
    <form class="match-form" onSubmit={onSubmit}>
      <p class="muted">
        All that has happened so far, with every thought and input.{" "}
        <code>wits view FILE -o match.html</code> turns it into a page to share.
      </p>
      <label class="field">
        File, in your folder
        <input
          required
          autofocus
          value={path}
          onInput={(event) => setPath(event.currentTarget.value)}
        />
      </label>
      <Problem error={error} />
      <div class="form-row">
        <span class="spacer" />
        {error instanceof CallError && error.code === "file-exists" && (
          <Button onClick={() => save(true)}>Replace it</Button>
        )}
        <Button submit look="primary" icon="save">
          Save
        </Button>
      </div>
    </form>
  );
}
