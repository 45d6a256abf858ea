// Finding one's way among the parts of an outline.

import { fieldOf } from "../outline";
import type { Outline, Part, PartKind, Span } from "../protocol";

/** A kind's or a field's name as words. */
export const inWords = (name: string): string => name.replaceAll("-", " ");

const DOTS: Record<string, string> = { initial: "start", final: "end" };

/** A start or an end that its author left unnamed has only a made-up name. */
export const shortName = (part: Part): string =>
  (fieldOf(part, "name") === undefined && DOTS[part.kind]) || part.label;

export class Parts {
  private readonly byId: Map<string, Part>;
  private readonly byParent = new Map<string | null, Part[]>();

  constructor(readonly outline: Outline) {
    this.byId = new Map(outline.parts.map((part) => [part.id, part]));
    for (const part of outline.parts) {
      const siblings = this.byParent.get(part.parent);
      if (siblings) siblings.push(part);
      else this.byParent.set(part.parent, [part]);
    }
  }

  /** The plan, or the main chart. */
  get first(): Part {
    return this.outline.parts[0] as Part;
  }

  find(id: string | null | undefined): Part | undefined {
    return this.byId.get(id ?? "");
  }

  kind(name: string): PartKind | undefined {
    return this.outline.kinds.find((kind) => kind.name === name);
  }

  /** Of null, the parts at the top. */
  within(part: Part | null): Part[] {
    return this.byParent.get(part?.id ?? null) ?? [];
  }

  siblings(part: Part): Part[] {
    return this.byParent.get(part.parent) ?? [];
  }

  /** The part and all round it, innermost first. */
  lineage(part: Part): Part[] {
    const parent = this.find(part.parent);
    return parent ? [part, ...this.lineage(parent)] : [part];
  }

  /** The part that a byte of the text says most about. A field may lie apart from its part. */
  at(offset: number): Part | undefined {
    let best: { part: Part; length: number } | undefined;
    const consider = (part: Part, { begin, end }: Span): void => {
      const length = end - begin;
      const holds = begin <= offset && offset < end;
      if (holds && (!best || length < best.length)) best = { part, length };
    };
    for (const part of this.outline.parts) {
      consider(part, part.span);
      // The fields of a drive repeat what the parts within it say.
      const isRepeated = (span: Span): boolean =>
        this.within(part).some((it) => span.begin <= it.span.begin && it.span.end <= span.end);
      for (const { span } of part.fields) {
        if (span.begin <= offset && offset < span.end && !isRepeated(span)) consider(part, span);
      }
    }
    return best?.part;
  }

  /** What a sentence calls a part. */
  describe(part: Part): string {
    const kind = inWords(part.kind);
    const [from, to] = [this.find(part.parent), this.find(part.targets[0])];
    if (from && to) return `${kind} ${shortName(from)} → ${shortName(to)}`;
    if (shortName(part) !== part.label) return shortName(part);
    return part.label.startsWith(part.kind) ? part.label : `${kind} ${part.label}`.trim();
  }
}
