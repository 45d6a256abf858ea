import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { editor, newFile, openEditor, untilText } from "./editor.mjs";
import {
  call,
  launchBrowser,
  makeFolder,
  openPage,
  openStudio,
  program,
  root,
  screenshot,
  startServer,
  wits,
} from "./harness.mjs";
import { button, region, timeline, untilStep } from "./viewer.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const files = { "bot.lap": "((DC life (drives\n((go RunRandomly)))))\n" };

test("a match is played, rewound, edited, played on and saved as a test", async (t) => {
  const { page, folder } = await openEditor(t, browser, { files, open: "bot.lap" });
  await button(editor(page), "Play").click();
  await button(page, "Watch").and(page.locator("[aria-pressed=true]")).waitFor();
  assert.deepEqual((await call(page, "subject")).start.teams, ["bot.lap", "default"]);
  await call(page, "step", { count: 200 });
  await call(page, "seek", { step: 90 });
  await untilStep(page, 90);

  await button(page, "Debug").click();
  await button(region(page, "Debugger"), "Change").click();
  await page.locator(".file-editor .cm-focused").waitFor();
  await page.getByRole("treeitem", { name: "drive go", selected: true }).waitFor();
  await page.keyboard.insertText("((hop Jumpp))\n");
  await button(page, "Go on from 0:03.0").click();
  await page.locator(".notice.error").getByText("bot.lap has an error").waitFor();
  await screenshot(page, "loop-edit");
  assert.ok((await call(page, "state")).last_step >= 200);

  await page.keyboard.press("F8");
  await page.locator(".file-editor .cm-focused").waitFor();
  await page.keyboard.press("Shift+End");
  await page.keyboard.insertText("Jump))");
  await page.keyboard.press("F6");
  await timeline(page).getByTitle("runs Jump in place of RunRandomly").waitFor();
  await untilStep(page, 91);
  await page.getByRole("treeitem", { name: /hop: active/ }).waitFor();
  await screenshot(page, "loop-difference");

  await button(page, "Make a test").click();
  await page.getByRole("dialog").getByLabel("File").fill("hops");
  await screenshot(page, "loop-test");
  await page.keyboard.press("Enter");
  await untilText(page, /expect .*Jump/);
  await screenshot(page, "loop-saved");
  assert.match(wits(folder, "test", "hops.test"), /1 passed/);

  await button(page, "Go on from 0:03.0").waitFor();
  await newFile(page, "Map", "yard");
  await button(editor(page), "Play").waitFor();
  assert.equal(await page.getByRole("button", { name: /^Go on from/ }).count(), 0);
});

test("a moment of a trace is saved as a test", async (t) => {
  const folder = makeFolder(t, { "nap.asl": '!nap.\n+!nap <- .wait(100); .print("up").\n' });
  wits(folder, "run", "nap.asl", "--record", "nap.trace");
  const { page } = await openStudio(t, browser, { folder });
  await page.getByRole("button", { name: /nap\.trace/ }).click();
  await untilStep(page, 1);
  await button(page, "Make a test").click();
  await page.getByRole("dialog").getByLabel("File").fill("checks/naps");
  await page.keyboard.press("Enter");
  await untilText(page, /nap\.asl/);
  assert.match(wits(folder, "test", "checks/naps.test"), /1 passed/);
});

test("an attached game's brain is checked against that game's own words", async (t) => {
  const chart = readFileSync(join(root, "examples/frogs/frog.puml"), "utf8");
  const folder = makeFolder(t, { "frog.puml": chart });
  const frogs = join(dirname(program), "examples/example_unseen_frogs");
  const page = await openPage(t, browser, (await startServer(t, frogs, ["--studio", folder])).url);
  await button(page, "One tick on").click();
  await untilStep(page, 1);
  await button(page, "Change").click();
  await page.locator(".file-editor .cm-focused").waitFor();
  assert.equal(await editor(page).getByLabel("Vocabulary").inputValue(), "host");
  await page.keyboard.insertText("Sit : entry / somersault\n");
  await region(page, "Problems").getByText("'somersault'").waitFor();
  assert.equal(await button(editor(page), "Play").count(), 0);
  await newFile(page, "Rules", "toad", { starter: true });
  assert.match(readFileSync(join(folder, "toad.rules"), "utf8"), /\(rule /);
});
