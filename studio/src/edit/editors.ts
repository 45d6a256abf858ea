// The visual editors. A file is shown beside the first that suits it.
import type { ComponentType } from "preact";
import type { OpenFile } from "./OpenFile";
import { GraphEditor, isDrawable } from "./visual/GraphEditor";

export interface VisualEditor {
  title: string;
  suits: (file: OpenFile) => boolean;
  Editor: ComponentType<{ file: OpenFile }>;
}

export const VISUAL_EDITORS: readonly VisualEditor[] = [
  { title: "Diagram", suits: isDrawable, Editor: GraphEditor },
];
