// The other half of a task: a problem's domain, or a domain's problem.
import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { reportError } from "../../state/notices";
import { createFile, type Edit, folderFiles, loadFile, type OpenFile, openFile } from "..";
import { textAfter } from "../newTexts";
import { fieldOf } from "../outline";
import { folderOf } from "../paths";
import { rootOf } from "./parts";
import type { Partners } from "./protocol";

/** A domain is shown with the problem that was last seen. */
export const lastProblem = signal("");

export interface Pairing extends Partners {
  partner: OpenFile | null;
}

export const domainNameOf = (file: OpenFile): string =>
  fieldOf(rootOf(file), rootOf(file)?.kind === "problem" ? "domain" : "name") ?? "";

/** Null until the server has answered. */
export function usePairing(file: OpenFile): Pairing | null {
  const [pairing, setPairing] = useState<Pairing | null>(null);
  const isProblem = file.outline.value?.dialect === "problem";
  useEffect(() => {
    let isWanted = true;
    if (isProblem) lastProblem.value = file.path;
    const pair = async (): Promise<void> => {
      const found = await file.ask<Partners>("plan_partners", { vocabulary: "" });
      const path = found.partners.find((each) => each === lastProblem.peek()) ?? found.partners[0];
      const partner = path ? await loadFile(path) : null;
      if (isWanted) setPairing({ ...found, partner });
    };
    pair().catch(reportError);
    return () => {
      isWanted = false;
    };
  }, [file, isProblem, domainNameOf(file), folderFiles.value, lastProblem.value]);
  return pairing;
}

/** `stem` with the first number that makes it the path of no file. */
function freePath(stem: string): string {
  for (let number = 1; ; number++) {
    const path = `${stem}${number > 1 ? number : ""}.pddl`;
    if (!folderFiles.peek().some((file) => file.path === path)) return path;
  }
}

/** Writes a problem for a domain or a domain for a problem, beside it, and shows it. */
export async function createPartner(file: OpenFile, text: string | null): Promise<void> {
  const kind = file.outline.peek()?.dialect === "problem" ? "domain" : "problem";
  const path = freePath(folderOf(file.path) + kind);
  const settings = { [kind === "domain" ? "name" : "domain"]: domainNameOf(file) };
  const naming: Edit = { operation: "set", part: `(${kind})`, settings };
  await createFile(path, text ?? (await textAfter(path, { operation: "start", kind }, naming)));
  await openFile(path);
}
