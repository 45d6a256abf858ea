// How an open file stands to the disk: saving it, and what other programs do to it.
import { batch, computed, type Signal, signal } from "@preact/signals";
import { CallError, connection } from "../connection";
import type { History } from "./History";
import type { DiskText } from "./protocol";

export class DiskCopy {
  /** What was last read or written. Of a file that is gone, the text stays. */
  readonly base: Signal<DiskText>;
  /** What is on the disk now, if both it and the text have changed since. */
  readonly conflict = signal<DiskText | null>(null);
  /** The last save failed, since the file's encoding lacks a character of the text. */
  readonly needsUtf8 = signal(false);
  readonly isUnsaved = computed(() => {
    const { text, version } = this.base.value;
    return version === null || text !== this.history.text.value;
  });
  private errands: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly path: string,
    private readonly history: History,
    base: DiskText,
  ) {
    this.base = signal(base);
  }

  /** Gives false if the user must decide first: on a conflict, or on the encoding. */
  save({ utf8 = false } = {}): Promise<boolean> {
    return this.inTurn(async () => {
      if (!this.isUnsaved.peek()) return true;
      const text = this.history.text.peek();
      const request = { path: this.path, text, version: this.base.peek().version, utf8 };
      try {
        const { version } = await connection.call<DiskText>("write", request);
        this.settle({ text, version });
        return true;
      } catch (error) {
        const code = error instanceof CallError ? error.code : "";
        if (code === "encoding") {
          this.needsUtf8.value = true;
          return false;
        }
        if (code !== "changed-on-disk" && code !== "file-exists") throw error;
        await this.compare();
        return !this.isUnsaved.peek();
      }
    });
  }

  /** Takes up what another program has saved, or makes a conflict of it. */
  refresh(): Promise<void> {
    return this.inTurn(() => this.compare());
  }

  /** The text that it replaces is one undo away. */
  takeTheirs(): void {
    const theirs = this.conflict.peek();
    if (!theirs) return;
    this.history.replace(theirs.text);
    this.settle(theirs);
  }

  /** The disk's text goes into the history, so that an undo brings it back. */
  keepMine(): Promise<boolean> {
    const mine = this.history.text.peek();
    batch(() => {
      this.takeTheirs();
      this.history.replace(mine);
    });
    return this.save();
  }

  private async compare(): Promise<void> {
    const now = await connection.call<DiskText>("read", { path: this.path }).catch((error) => {
      if (error instanceof CallError && error.code === "file-not-found") return null;
      throw error;
    });
    const base = this.base.peek();
    const mine = this.history.text.peek();
    if (!now) this.settle({ text: base.text, version: null });
    else if (now.text === base.text || now.text === mine) this.settle(now);
    else if (mine !== base.text) this.conflict.value = now;
    else {
      batch(() => {
        this.history.replace(now.text);
        this.settle(now);
      });
    }
  }

  private settle({ text, version }: DiskText): void {
    batch(() => {
      this.base.value = { text, version };
      this.conflict.value = null;
      this.needsUtf8.value = false;
    });
  }

  // A look at the disk in the middle of a save would take that save for another program's.
  private inTurn<Result>(errand: () => Promise<Result>): Promise<Result> {
    const done = this.errands.then(errand);
    this.errands = done.catch(() => {});
    return done;
  }
}
