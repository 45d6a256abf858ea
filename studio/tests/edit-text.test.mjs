import assert from "node:assert/strict";
import { after, test } from "node:test";
import { newFile, openEditor, saved } from "./editor.mjs";
import { launchBrowser } from "./harness.mjs";

const browser = await launchBrowser();
after(() => browser.close());

test("a file is made in an empty folder, typed in and saved", async (t) => {
  const { page, folder } = await openEditor(t, browser);
  await newFile(page, "Reactive plan", "team/bot");
  await page.getByLabel("Source of team/bot.lap").click();
  await page.keyboard.type("; mine");
  assert.match(await saved(page, folder, "team/bot.lap"), /\(DC.*; mine$/s);
});
