// What the user must know or decide about the shown file.
import type { ComponentChildren, JSX } from "preact";
import { reportError } from "../state/notices";
import { Button, Icon } from "../ui";
import { capitalised } from "./Fields";
import { closeFile } from "./files";
import type { OpenFile } from "./OpenFile";

function Banner(props: { look: string; text: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class={`banner ${props.look}`} role="alert">
      <Icon name="warning" />
      <p>{props.text}</p>
      {props.children}
    </div>
  );
}

export function DiskBanner({ file }: { file: OpenFile }): JSX.Element | null {
  const { disk } = file;
  if (disk.conflict.value) {
    return (
      <Banner
        look="warning"
        text="Another program has changed this file, and so have you. Whichever you keep, Undo brings back the other."
      >
        <Button onClick={() => disk.takeTheirs()}>Load theirs</Button>
        <Button onClick={() => disk.keepMine().catch(reportError)}>Save mine</Button>
      </Banner>
    );
  }
  if (disk.needsUtf8.value && disk.isUnsaved.value) {
    return (
      <Banner
        look="warning"
        text="Not saved: this file's encoding lacks a character that you typed."
      >
        <Button onClick={() => disk.save({ utf8: true }).catch(reportError)}>Save as UTF-8</Button>
      </Banner>
    );
  }
  if (disk.base.value.version !== null) return null;
  return (
    <Banner look="warning" text="This file is no longer on the disk. Save writes it again.">
      <Button onClick={() => closeFile(file)}>Discard it</Button>
    </Banner>
  );
}

/** It floats, so that the picture does not move under a drag. */
export function RefusalBanner({ file }: { file: OpenFile }): JSX.Element | null {
  const refusal = file.refusal.value;
  if (!refusal) return null;
  const dismiss = (): void => {
    file.refusal.value = null;
  };
  return (
    <Banner look="refusal floating" text={`${capitalised(refusal)}.`}>
      <Button look="quiet" icon="close" label="Dismiss" onClick={dismiss} />
    </Banner>
  );
}
