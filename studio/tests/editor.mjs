// What the tests of the Edit workspace share.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openStudio } from "./harness.mjs";
import { button, region } from "./viewer.mjs";

export const editor = (page) => region(page, "Editor");
const untilShown = (page, ending) => page.locator(`.file-editor[data-path*="${ending}"]`).waitFor();

export async function openInEditor(page, path) {
  await page.getByRole("navigation", { name: "Files" }).getByTitle(path, { exact: true }).click();
  await untilShown(page, path);
}

/** A studio on its Edit workspace, which shows the file `options.open` if there is one. */
export async function openEditor(t, browser, options = {}) {
  const studio = await openStudio(t, browser, options);
  await button(studio.page, "Edit").click();
  if (options.open) await openInEditor(studio.page, options.open);
  return studio;
}

/** `kind` is a title in the dialog, and `name` has no extension. */
export async function newFile(page, kind, name, { starter = false } = {}) {
  await button(page, "New file").click();
  const dialog = page.getByRole("dialog", { name: "New file" });
  await dialog.getByRole("radio", { name: kind, exact: true }).check();
  await dialog.getByLabel("Name", { exact: true }).fill(name);
  await button(dialog, starter ? "An example" : "Blank").click();
  await button(dialog, "Create").click();
  await dialog.waitFor({ state: "detached" });
  await untilShown(page, `${name}.`);
}

/** The lines that are drawn, which for a long file are not all. */
export async function shownText(page) {
  return (await editor(page).locator(".source .cm-line").allTextContents()).join("\n");
}

export async function untilText(page, pattern) {
  for (let tries = 0; tries < 600; tries++) {
    if (pattern.test(await shownText(page))) return;
    await page.waitForTimeout(50);
  }
  throw new Error(`The text never matched ${pattern}:\n${await shownText(page)}`);
}

/** Saves the shown file, and gives what the disk then has. */
export async function saved(page, folder, path, encoding = "utf8") {
  const save = button(editor(page), "Save");
  if (await save.isEnabled()) await save.click();
  await save.and(page.locator(":disabled")).waitFor();
  return readFileSync(join(folder, path), encoding);
}

export const chooseVocabulary = (page, name) =>
  editor(page).getByLabel("Vocabulary").selectOption(name);
