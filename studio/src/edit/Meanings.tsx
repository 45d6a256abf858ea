import type { JSX } from "preact";
import type { Meaning } from "./protocol";

/** The card that explains a name. */
export function Meanings(props: { meanings: readonly Meaning[]; withKeys: boolean }): JSX.Element {
  return (
    <div class="meanings" role="tooltip">
      {props.meanings.map(({ kind, detail, help, path, line }) => (
        <section key={kind + detail}>
          <header>
            <code>{detail}</code>
            <span class="tag">{kind}</span>
          </header>
          {help && <p>{help}</p>}
          {path && (
            <small class="muted">
              {`${path}, line ${line}${props.withKeys ? ". F12 or Ctrl+click goes there" : ""}`}
            </small>
          )}
        </section>
      ))}
    </div>
  );
}
