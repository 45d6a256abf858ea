// Keeps a brain's folds, and its layout up to date with them.
import { useEffect, useMemo, useState } from "preact/hooks";
import { messageOf } from "../state/notices";
import type { Brain } from "./brain";
import { layOut, type Sheet } from "./layout";
import { type Folds, initialFolds, makeOutline, type Outline } from "./outline";

export interface SheetState {
  outline: Outline;
  folds: Folds;
  setFolds: (folds: Folds) => void;
  /** The last layout of this brain or an earlier version of it. It lags behind the folds. */
  sheet: Sheet | null;
  failure: string | null;
}

// By the brain's path, so that folds outlast an edit and a look at another agent.
const chosenFolds = new Map<string, Folds>();

export const pathOf = (brain: Brain): string => brain.files[0]?.path ?? "";

export function useSheet(brain: Brain): SheetState {
  const outline = useMemo(() => makeOutline(brain), [brain]);
  const usual = useMemo(() => initialFolds(outline), [outline]);
  const [, setChosen] = useState<Folds>();
  const [sheet, setSheet] = useState<Sheet | null>(null);
  const [failure, setFailure] = useState<string | null>(null);
  const folds = chosenFolds.get(pathOf(brain)) ?? usual;

  useEffect(() => {
    let wanted = true;
    setFailure(null);
    layOut(outline, folds).then(
      (laidOut) => wanted && setSheet(laidOut),
      (error) => wanted && setFailure(messageOf(error)),
    );
    return () => {
      wanted = false;
    };
  }, [outline, folds]);

  const setFolds = (next: Folds): void => {
    chosenFolds.set(pathOf(brain), next);
    setChosen(next);
  };
  const fits = sheet && pathOf(sheet.outline.brain) === pathOf(brain);
  return { outline, folds, setFolds, sheet: fits ? sheet : null, failure };
}
