// Painting maps in the Edit workspace, from an empty folder.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { editor, newFile, openEditor, saved, shownText, untilText } from "./editor.mjs";
import { call, launchBrowser, screenshot } from "./harness.mjs";
import { button } from "./viewer.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const choose = (page, name) => page.getByRole("radio", { name, exact: true }).check();
const untilSaid = (page, text) =>
  page.getByRole("list", { name: "What the game says" }).getByText(text).waitFor();

/** Presses on the first cell, and lets go on the last. */
async function stroke(page, ...cells) {
  for (const [index, cell] of cells.entries()) {
    const { x, y } = await page.locator(".map-viewport svg").evaluate((svg, [column, row]) => {
      return new DOMPoint(column + 0.5, row + 0.5).matrixTransform(svg.getScreenCTM()).toJSON();
    }, cell);
    await page.mouse.move(x, y);
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

test("a map is painted with the mouse, and played on", async (t) => {
  const { page, folder } = await openEditor(t, browser);
  await newFile(page, "Map", "yard");
  await page.getByLabel("Width").fill("16");
  await page.getByLabel("Height").fill("10");
  await page.keyboard.press("Enter");
  await page.getByRole("combobox", { name: "Game" }).selectOption("ctf");
  await untilText(page, /height 10\nwidth 16/);
  await untilSaid(page, "Ready to play ctf");
  const empty = await shownText(page);
  await stroke(page, [8, 1], [8, 4], [8, 8]);
  await untilText(page, /(@\.{7}@\.{6}@\n){8}/);
  await button(editor(page), "Undo").click();
  await untilText(page, /(@\.{14}@\n){8}/);
  assert.equal(await shownText(page), empty);
  await button(editor(page), "Redo").click();
  await untilText(page, /(@\.{7}@\.{6}@\n){8}/);

  for (const [tool, cell] of [
    ["flag", [13, 2]],
    ["axis camp", [12, 6]],
    ["allied camp", [2, 2]],
  ]) {
    await choose(page, tool);
    await stroke(page, cell);
    await untilText(page, new RegExp(`mark \\w+ ${cell.join(" ")}`));
  }
  await untilSaid(page, "allied camp at 2, 2: no path leads from this starting area to the flag");
  await screenshot(page, "map-cut-off");
  await choose(page, "floor");
  await stroke(page, [8, 4], [8, 5]);
  await untilSaid(page, "Ready to play ctf");
  await choose(page, "wall");
  await stroke(page, [2, 2], [3, 6]);
  await untilText(page, /mark spawn 3 6 allied/);

  await button(editor(page), "Play").click();
  await page.locator(".stage").waitFor();
  const { start } = await call(page, "subject");
  assert.deepEqual([start.game, start.map], ["ctf", "yard.map"]);
  await screenshot(page, "map-played");
  await button(page, "Edit").click();
  assert.match(await saved(page, folder, "yard.map"), /@\.{7}@\.{6}@\n(@\.{14}@\n){2}@\.{7}@/);
});

test("a built-in map is copied, and painted with the keys", async (t) => {
  const { page } = await openEditor(t, browser);
  await newFile(page, "Map", "mine");
  await button(page, "Start from…").click();
  await screenshot(page, "map-sources");
  await page.getByRole("button", { name: /^crypt/ }).click();
  await untilText(page, /flak cannon/);
  await screenshot(page, "map-crypt");
  await button(page, "Start from…").click();
  await page.getByRole("button", { name: /^yard/ }).click();
  await untilSaid(page, "Ready to play stealth");
  const board = page.getByRole("application", { name: "Map" });
  await board.focus();
  const press = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await press("ArrowUp ArrowUp ArrowUp ArrowUp ArrowLeft ArrowLeft ArrowLeft ArrowLeft");
  await press("ArrowDown ArrowDown ArrowRight ArrowRight");
  await page.keyboard.down("Shift");
  await press("ArrowRight ArrowUp");
  await page.keyboard.up("Shift");
  await untilText(page, /@\.\.\.@\n@\.@@@\n@\.\.\.@/);
  await press("Delete");
  await untilText(page, /mark knife 1 3\s*$/);
  await choose(page, "knife");
  await board.press("Space");
  await untilText(page, /mark knife 1 3\nmark knife 3 1/);
});
