// A file that is being edited. Its text is the truth: all else is asked of the C side.
import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { CallError, connection } from "../connection";
import { Offsets } from "../source";
import { messageOf } from "../state/notices";
import { DiskCopy } from "./DiskCopy";
import type { History } from "./History";
import type { Change, DiskText, Edit, Finding, Outline, Part, Span, Study } from "./protocol";

const STUDY_DELAY_MILLISECONDS = 150;

interface Studied extends Study {
  text: string;
}

/** A stretch for the text editor to select, in units of UTF-16. Each request is a new object. */
export interface TextRequest {
  from: number;
  to: number;
  takesFocus: boolean;
}

/** Both count from 1. */
export interface Place {
  line: number;
  column?: number;
}

export interface Opening {
  path: string;
  history: History;
  disk: DiskText;
  /** The unsaved texts of the open files, by path. */
  drafts: ReadonlySignal<Record<string, string>>;
}

function causeOf(error: unknown): string {
  return (error instanceof CallError && error.diagnostics[0]?.message) || messageOf(error);
}

export class OpenFile {
  readonly path: string;
  readonly history: History;
  readonly text: ReadonlySignal<string>;
  readonly disk: DiskCopy;
  readonly vocabularyName = signal("");
  readonly studied = signal<Studied | null>(null);
  /** While the syntax is broken, it stays the last one that had parts. */
  readonly outline = signal<Outline | null>(null);
  readonly diagnostics = computed<readonly Finding[]>(() => this.studied.value?.diagnostics ?? []);
  readonly isStudied = computed(() => this.studied.value?.text === this.text.value);
  /** The id of a part. */
  readonly selection = signal<string | null>(null);
  /** Why the last edit was not made. */
  readonly refusal = signal<string | null>(null);
  readonly textRequest = signal<TextRequest | null>(null);
  private readonly drafts: Opening["drafts"];
  private readonly partsById = computed(
    () => new Map(this.outline.value?.parts.map((part) => [part.id, part])),
  );
  private edits: Promise<unknown> = Promise.resolve();

  constructor({ path, history, disk, drafts }: Opening) {
    this.path = path;
    this.history = history;
    this.text = history.text;
    this.disk = new DiskCopy(path, history, disk);
    this.drafts = drafts;
    effect(() => {
      if (!this.studied.value || this.isStudied.value) return;
      const timer = setTimeout(() => this.study(), this.text.value ? STUDY_DELAY_MILLISECONDS : 0);
      return () => clearTimeout(timer);
    });
  }

  part(id: string | null | undefined): Part | undefined {
    return this.partsById.value.get(id ?? "");
  }

  /** The innermost one. */
  partAt(byte: number): Part | undefined {
    const length = ({ span }: Part): number => span.end - span.begin;
    return this.outline.value?.parts
      .filter(({ span, is_implied }) => !is_implied && span.begin <= byte && byte <= span.end)
      .sort((a, b) => length(a) - length(b))[0];
  }

  private firstPartWithin({ begin, end }: Span): Part | undefined {
    return this.outline.value?.parts
      .filter(({ span, is_implied }) => !is_implied && begin <= span.begin && span.begin < end)
      .sort((a, b) => a.span.begin - b.span.begin)[0];
  }

  children(id: string | null): Part[] {
    return this.outline.value?.parts.filter(({ parent }) => parent === id) ?? [];
  }

  /** Calls a method that works on a text, with this file and the other unsaved ones. */
  ask<Result>(method: string, params: object = {}): Promise<Result> {
    const { [this.path]: _own, ...drafts } = this.drafts.peek();
    const file = { path: this.path, text: this.text.peek(), drafts };
    return connection.call(method, { ...file, vocabulary: this.vocabularyName.peek(), ...params });
  }

  /** Brings the outline and the diagnostics up to date. It is called after any change. */
  async study(): Promise<void> {
    const text = this.text.peek();
    const study = await this.ask<Study>("study").catch(
      (error): Study => ({ outline: null, diagnostics: failureOf(error) }),
    );
    if (text !== this.text.peek()) return;
    const isBroken = study.outline?.parts.length === 0 && study.outline.starts.length === 0;
    batch(() => {
      this.studied.value = { ...study, text };
      if (!isBroken || !this.outline.peek()) this.outline.value = study.outline;
    });
  }

  /** Gives null if the edit was refused. Otherwise the outline has it, and its part is selected. */
  apply(edit: Edit): Promise<{ part: string | null } | null> {
    return this.change("edit", edit);
  }

  /** The same for any method that answers with a Change. */
  change(method: string, params: object): Promise<{ part: string | null } | null> {
    const done = this.edits
      .then(() => this.makeChange(method, params))
      .catch((error) => {
        this.refusal.value = causeOf(error);
        return null;
      });
    this.edits = done;
    return done;
  }

  private async makeChange(method: string, params: object): Promise<{ part: string | null }> {
    const before = this.text.peek();
    const { splices = [], text, part = null } = await this.ask<Change>(method, params);
    if (before !== this.text.peek()) throw new Error("the text changed meanwhile; try again");
    const offsets = new Offsets(before);
    if (text !== undefined) this.history.replace(text);
    else {
      this.history.splice(
        splices.map(({ begin, end, text: insert }) => ({
          from: offsets.toUnits(begin),
          to: offsets.toUnits(end),
          insert,
        })),
      );
    }
    this.refusal.value = null;
    await this.study();
    if (part !== null || !this.part(this.selection.peek())) this.selection.value = part;
    return { part };
  }

  undo = (): Promise<void> => this.travel(this.history.undo);
  redo = (): Promise<void> => this.travel(this.history.redo);

  private async travel(move: () => number | null): Promise<void> {
    await this.edits;
    const end = move();
    if (end === null) return;
    this.refusal.value = null;
    this.textRequest.value = { from: end, to: end, takesFocus: false };
    await this.study();
  }

  showInText({ begin, end }: Span): void {
    const offsets = new Offsets(this.text.peek());
    const [from, to] = [offsets.toUnits(begin), offsets.toUnits(end)];
    this.textRequest.value = { from, to, takesFocus: true };
  }

  /** Puts the cursor there, and selects the part at the column, or else the line's first. */
  showPlace({ line, column }: Place): void {
    const text = this.text.peek();
    const lines = text.split("\n");
    const above = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    const from = above + [...(lines[line - 1] ?? "")].slice(0, (column ?? 1) - 1).join("").length;
    this.textRequest.value = { from, to: from, takesFocus: true };
    if (!this.isStudied.peek()) return;
    const offsets = new Offsets(text);
    const begin = offsets.toBytes(from);
    const end = offsets.toBytes(above + (lines[line - 1]?.length ?? 0));
    const first = column ? undefined : this.firstPartWithin({ begin, end });
    this.selection.value = (first ?? this.partAt(begin))?.id ?? null;
  }
}

// A file that could not be studied, as with a broken vocabulary, shows why among its problems.
function failureOf(error: unknown): Finding[] {
  if (error instanceof CallError && error.diagnostics.length > 0) return [...error.diagnostics];
  const nowhere = { path: null, line: null, column: null, text: null };
  return [{ severity: "error", code: "not-checked", message: messageOf(error), ...nowhere }];
}
