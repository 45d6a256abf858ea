// The console's prompt and transcript. Its commands run on the other side.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type ConsoleAnswer, type ConsoleCommand, connection } from "../connection";
import { changeOverlays } from "../state/overlays";
import { selectedAgent, selectOnceListed } from "../state/session";
import { toggleConsole, transcript, write } from "../state/transcript";
import { Button, clamp, describeError, useAnswer } from "../ui";

const history: string[] = [];

async function run(line: string): Promise<void> {
  if (history.at(-1) !== line) history.push(line);
  write("command", line);
  try {
    const agent = selectedAgent.value ?? undefined;
    const answer = await connection.call<ConsoleAnswer>("console", { line, agent });
    for (const text of answer.lines) write("answer", text);
    if (typeof answer.select === "number") await selectOnceListed(answer.select);
    for (const text of changeOverlays(answer.show ?? {})) write("answer", text);
  } catch (error) {
    write("error", describeError(error));
  }
}

function commonStart([first = "", ...others]: readonly string[]): string {
  let start = first;
  while (others.some((name) => !name.startsWith(start))) start = start.slice(0, -1);
  return start;
}

function hintFor(matches: readonly ConsoleCommand[]): string {
  const [only] = matches;
  if (only && matches.length === 1) return `${only.usage}: ${only.help}`;
  return matches.map(({ name }) => name).join("  ");
}

function Prompt(): JSX.Element {
  const commands = useAnswer<ConsoleCommand[]>("commands") ?? [];
  const [line, setLine] = useState("");
  const recalled = useRef(history.length);
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), []);
  const [word = "", ...rest] = line.trimStart().split(" ");
  const matches = commands.filter(({ name }) =>
    rest.length ? name === word : name.startsWith(word),
  );
  const completed = commonStart(matches.map(({ name }) => name));
  const recall = (move: number): void => {
    recalled.current = clamp(recalled.current + move, 0, history.length);
    setLine(history[recalled.current] ?? "");
  };
  const submit = (): void => {
    if (line.trim()) run(line.trim());
    recalled.current = history.length;
    setLine("");
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    // Tab leaves the prompt as usual, unless it has something to complete.
    const completes = !event.shiftKey && word !== "" && completed.length > word.length;
    if (event.key === "Enter" && !event.isComposing) submit();
    else if (event.key === "ArrowUp") recall(-1);
    else if (event.key === "ArrowDown") recall(1);
    else if (event.key === "Escape" || event.key === "`") toggleConsole();
    else if (event.key === "Tab" && completes) setLine(completed + (matches.length > 1 ? "" : " "));
    else return;
    event.preventDefault();
  };
  return (
    <div class="prompt">
      <input
        ref={input}
        aria-label="Command"
        placeholder="Type a command, or help"
        autocomplete="off"
        spellcheck={false}
        value={line}
        onInput={(event) => setLine(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <span class="muted ellipsis spacer">{hintFor(matches)}</span>
      <Button look="quiet" icon="close" label="Close the console" onClick={toggleConsole} />
    </div>
  );
}

export function Console(): JSX.Element {
  const log = useRef<HTMLDivElement>(null);
  const lines = transcript.value;
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [lines]);
  return (
    <section class="console" aria-label="Console">
      <div ref={log} class="transcript" role="log">
        {lines.map(({ id, kind, text }) => (
          <pre key={id} class={kind}>
            {text}
          </pre>
        ))}
      </div>
      <Prompt />
    </section>
  );
}
