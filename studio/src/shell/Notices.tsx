import type { JSX } from "preact";
import { dismiss, notices } from "../state/notices";
import { Button, Icon } from "../ui";

export function Notices(): JSX.Element {
  return (
    <div class="notices" aria-live="polite">
      {notices.value.map((notice) => (
        <div key={notice.text} class={`notice floating ${notice.kind}`}>
          <Icon name={notice.kind === "error" ? "warning" : "check"} />
          <p>{notice.text}</p>
          <Button look="quiet" icon="close" label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
