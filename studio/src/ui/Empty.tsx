import type { ComponentChildren, JSX } from "preact";

/** Fills a panel that has nothing to show, and says how to change that. */
export function Empty(props: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="empty">
      <strong>{props.title}</strong>
      {props.children && <div>{props.children}</div>}
    </div>
  );
}
