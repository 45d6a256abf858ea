// The visual editors. A file is shown beside the first that suits it.
import type { ComponentType } from "preact";
import { MapEditor } from "./map/MapEditor";
import type { OpenFile } from "./OpenFile";
import { PlanningEditor } from "./planning/PlanningEditor";
import { GraphEditor, isDrawable } from "./visual/GraphEditor";

export interface VisualEditor {
  suits: (file: OpenFile) => boolean;
  Editor: ComponentType<{ file: OpenFile }>;
}

const isIn = (language: string) => (file: OpenFile) => file.outline.value?.language === language;

export const VISUAL_EDITORS: readonly VisualEditor[] = [
  { suits: isDrawable, Editor: GraphEditor },
  { suits: isIn("pddl"), Editor: PlanningEditor },
  { suits: isIn("map"), Editor: MapEditor },
];
