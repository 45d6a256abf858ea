import type { JSX } from "preact";
import { connection, type Example, type Setup } from "../connection";
import { notify } from "../state/notices";
import { Icon, Problem, useAnswer, useAttempt } from "../ui";
import { startMatch } from "./launch";

async function startExample(name: string): Promise<void> {
  const made = await connection.call<{ files: string[]; start: Setup }>("example", { name });
  await startMatch(made.start);
  const [first, ...others] = made.files;
  const more = others.length > 0 ? ` and ${others.length} more` : "";
  if (first) notify(`Yours to change, in your folder: ${first}${more}`);
}

export function Examples({ onDone }: { onDone?: () => void }): JSX.Element {
  const examples = useAnswer<Example[]>("examples") ?? [];
  const attempt = useAttempt(onDone);
  return (
    <section class="start-section" aria-label="Examples">
      <h2>Try an example</h2>
      <p class="muted">One click copies its brains into your folder and plays a match.</p>
      <div class="cards">
        {examples.map(({ name, title, description }) => (
          <button
            key={name}
            type="button"
            class="card example"
            onClick={() => attempt.run(() => startExample(name))}
          >
            <Icon name="play" size={28} />
            <strong>{title}</strong>
            <span class="muted">{description}</span>
          </button>
        ))}
      </div>
      <Problem error={attempt.error} />
    </section>
  );
}
