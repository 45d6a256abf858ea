// Keeps a brain's folds, and its layout up to date with them.
import { useEffect, useMemo, useState } from "preact/hooks";
import { messageOf } from "../state/notices";
import type { Brain } from "./brain";
import { type Direction, layOut, layOutAgain, type Sheet } from "./layout";
import { type Folds, initialFolds, makeOutline, type Outline } from "./outline";

export interface SheetState {
  outline: Outline;
  folds: Folds;
  setFolds: (folds: Folds) => void;
  /** Lays it out anew, whatever it looked like before its edits. */
  tidy: () => void;
  /** The last layout of this brain or an earlier version of it. It lags behind the folds. */
  sheet: Sheet | null;
  failure: string | null;
}

// By the brain's path, so that these outlast an edit and a look at another agent.
const chosenFolds = new Map<string, Folds>();
const directions = new Map<string, Direction>();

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
    const path = pathOf(outline.brain);
    const isEdited = sheet && sheet.outline !== outline && pathOf(sheet.outline.brain) === path;
    const layout = isEdited
      ? layOutAgain(outline, folds, sheet)
      : layOut(outline, folds, directions.get(path));
    layout.then(
      (laidOut) => {
        directions.set(path, laidOut.direction);
        if (wanted) setSheet(laidOut);
      },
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
  // New folds, though the same, have it laid out without regard to the last sheet.
  const tidy = (): void => {
    directions.delete(pathOf(brain));
    setFolds(new Set(folds));
  };
  const fits = sheet && pathOf(sheet.outline.brain) === pathOf(brain);
  return { outline, folds, setFolds, tidy, sheet: fits ? sheet : null, failure };
}
