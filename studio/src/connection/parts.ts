// Reads the compressed parts that an export puts before the page's script.
import { CallError } from "./connection";

interface Piece {
  texts: string[];
  scales: number[];
  deltas: number[][];
}

export interface Series {
  pieces: Piece[];
  steps: number[][];
}

const elements = new Map(
  [...document.querySelectorAll<HTMLElement>("script[data-part]")].map((element) => [
    element.dataset.part,
    element,
  ]),
);

export function hasPart(name: string): boolean {
  return elements.has(name);
}

export async function readPart(name: string): Promise<Blob> {
  try {
    const packed = atob(elements.get(name)?.textContent ?? "");
    const bytes = Uint8Array.from(packed, (letter) => letter.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return await new Response(stream).blob();
  } catch {
    throw new CallError("damaged", `This page is damaged: its part '${name}' cannot be read.`);
  }
}

export async function readJsonPart<Content>(name: string): Promise<Content> {
  return JSON.parse(await (await readPart(name)).text());
}

/** Gives the piece's text for each of its uses in turn. */
function reader({ texts, scales, deltas }: Piece): () => string {
  const sums = scales.map(() => 0);
  let uses = 0;
  return () => {
    let text = texts[0] ?? "";
    scales.forEach((scale, i) => {
      const sum = (sums[i] ?? 0) + (deltas[i]?.[uses] ?? 0);
      sums[i] = sum;
      text += `${sum / 10 ** scale}${texts[i + 1]}`;
    });
    uses++;
    return text;
  };
}

/** The JSON of each step. */
export function unpack({ pieces, steps }: Series): string[] {
  const readers = pieces.map(reader);
  return steps.map((step) => step.map((index) => readers[index]?.()).join(""));
}
