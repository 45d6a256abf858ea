import type { JSX } from "preact";
import { connection, type Folder } from "../connection";
import { Icon, Problem, useAnswer, useAttempt } from "../ui";

export function Recordings({ onDone }: { onDone?: () => void }): JSX.Element {
  const folder = useAnswer<Folder>("files");
  const recordings = folder?.files.filter(({ kind }) => kind === "replay" || kind === "trace");
  const attempt = useAttempt(onDone);
  return (
    <section class="start-section" aria-label="Recordings">
      <h2>Open a recording</h2>
      {recordings?.length === 0 && (
        <p class="muted">
          This folder has no replay or trace yet. Save a match, and it is listed here.
        </p>
      )}
      <ul class="plain-list recordings">
        {recordings?.map(({ path, kind }) => (
          <li key={path}>
            <button
              type="button"
              class="row-button"
              onClick={() => attempt.run(() => connection.call("open", { path }))}
            >
              <Icon name="file" />
              <span class="ellipsis spacer">{path}</span>
              <span class="tag">{kind}</span>
            </button>
          </li>
        ))}
      </ul>
      {folder?.more && <p class="muted">The folder holds more files than can be listed.</p>}
      <Problem error={attempt.error} />
    </section>
  );
}
