// What a visual editor builds on.
export { Fields, FieldsDialog, PartDialog } from "./Fields";
export { createFile, folderFiles, loadFile, openFile } from "./files";
export type { OpenFile } from "./OpenFile";
export type * from "./protocol";
export { vocabulary } from "./vocabulary";
