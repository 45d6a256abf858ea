import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  chooseVocabulary,
  editor,
  newFile,
  openEditor,
  openInEditor,
  saved,
  shownText,
  untilText,
} from "./editor.mjs";
import { holdRequests, launchBrowser, screenshot, untilNotice } from "./harness.mjs";
import { button, region } from "./viewer.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const PLAN = "; café\n((DC life (drives\n  ((go RunRandomly)))))\n";

const source = (page) => editor(page).getByLabel(/^Source of/);
const problems = (page) => region(page, "Problems");
const untilClean = (page) =>
  problems(page).and(page.locator("[aria-busy=false]")).getByText("No problems").waitFor();

async function typeAtEnd(page, text) {
  await source(page).focus();
  await page.keyboard.press("Control+End");
  await page.keyboard.type(text);
}

test("every example that New file offers opens without errors", async (t) => {
  const { page } = await openEditor(t, browser);
  await page.getByText("Make your first brain").waitFor();
  await screenshot(page, "edit-welcome");
  const kinds = ["State machine", "State machine in SCXML", "Rule network", "Rules"];
  for (const kind of [...kinds, "AgentSpeak agent", "Planning agent", "Reactive plan"]) {
    await newFile(page, kind, `team/${kind.replaceAll(" ", "_")}`, { starter: true });
    await untilClean(page);
    assert.notEqual(await editor(page).getByLabel("Vocabulary").inputValue(), "", kind);
  }
  await screenshot(page, "edit-plan");
  await button(page, "New file").click();
  await page.getByRole("dialog").getByLabel("Name", { exact: true }).fill("team/Reactive_plan.lap");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").getByText("this exists already").waitFor();
  await screenshot(page, "edit-new-file");
});

test("the text is checked, completed and explained as it is typed", async (t) => {
  const files = {
    "bot.asl": '// café\n{ include("more.asl") }\n!go.\n',
    "more.asl": "\n// Keeps <b>safe</b>.\n+!hide <- jump.\n",
  };
  const { page } = await openEditor(t, browser, { files, open: "bot.asl" });
  await chooseVocabulary(page, "deathmatch");
  await typeAtEnd(page, "+!go <- run_for");
  await page.getByRole("option", { name: "run_for_item" }).waitFor();
  await page.getByRole("tooltip").getByText("mini_health_pack").waitFor();
  await problems(page).getByText("1 error").waitFor();
  await page.locator(".cm-lint-marker-error").waitFor();
  await screenshot(page, "edit-completion");
  await page.getByRole("option", { name: "run_for_item" }).click();
  await page.keyboard.type("(health); !hide.");
  await untilText(page, /run_for_item\(health\); !hide\.$/);
  await untilClean(page);

  await source(page).getByText("!hide").hover();
  await page.getByRole("tooltip").getByText("Keeps <b>safe</b>.").waitFor();
  await screenshot(page, "edit-help");
  await page.mouse.move(0, 0);
  await page.getByRole("tooltip").waitFor({ state: "detached" });
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("F1");
  await page.getByRole("tooltip").getByText("more.asl, line 3").waitFor();
  await page.keyboard.press("F12");
  await untilText(page, /Keeps/);
  await page.keyboard.type("(");
  await untilText(page, /\+!\(hide/);

  await openInEditor(page, "bot.asl");
  await problems(page).getByText("more.asl:3").first().waitFor();
  await page.keyboard.press("F8");
  await untilText(page, /Keeps/);
});

test("text and picture share one history, which outlasts a reload", async (t) => {
  const original = Buffer.from(PLAN.replaceAll("\n", "\r\n"), "latin1");
  const { page, folder } = await openEditor(t, browser, {
    files: { "bot.lap": original },
    open: "bot.lap",
  });
  const picture = page.locator(".edit-picture");
  await picture.getByText("go", { exact: true }).dblclick();
  const name = page.getByRole("dialog").getByLabel("Name", { exact: true });
  await name.fill("two words");
  await name.press("Enter");
  await page.getByRole("dialog").getByRole("alert").waitFor();
  await screenshot(page, "edit-form");
  await name.fill("roam");
  await name.press("Enter");
  await untilText(page, /\(\(roam RunRandomly/);

  await typeAtEnd(page, "(");
  await picture.getByText("mistake in its syntax").waitFor();
  await screenshot(page, "edit-broken");
  await page.reload();
  await untilText(page, /roam.*\n\($/);
  assert.deepEqual(readFileSync(join(folder, "bot.lap")), original);
  await page.keyboard.press("Control+z");
  await picture.getByText("roam", { exact: true }).waitFor();
  const renamed = original.toString("latin1").replace("go", "roam");
  assert.equal(await saved(page, folder, "bot.lap", "latin1"), renamed);
  await button(page, "Undo").click();
  await picture.getByText("go", { exact: true }).waitFor();
  assert.deepEqual(await saved(page, folder, "bot.lap", null), original);
  await page.keyboard.press("Control+y");
  await untilText(page, /roam/);
});

test("another program's save is taken up, or offered as a conflict", async (t) => {
  const { page, folder } = await openEditor(t, browser, {
    files: { "a.asl": "one.\n" },
    open: "a.asl",
  });
  const path = join(folder, "a.asl");
  writeFileSync(path, "two.\n");
  await untilText(page, /^two\.\n$/);

  await typeAtEnd(page, "// mine");
  writeFileSync(path, "three.\n");
  await page.keyboard.press("Control+s");
  await button(page, "Save mine").waitFor();
  await screenshot(page, "edit-conflict");
  assert.equal(readFileSync(path, "utf8"), "three.\n");
  await button(page, "Save mine").click();
  assert.equal(await saved(page, folder, "a.asl"), "two.\n// mine");
  await button(page, "Undo").click();
  await untilText(page, /^three\.\n$/);

  writeFileSync(path, "four.\n");
  await page.reload();
  await button(page, "Load theirs").click();
  await untilText(page, /^four\.\n$/);

  rmSync(path);
  await page.getByText("no longer on the disk").waitFor();
  assert.equal(await saved(page, folder, "a.asl"), "four.\n");
});

test("a file that goes and comes back is no conflict, unless both sides changed it", async (t) => {
  const files = { "a.asl": "one.\n" };
  const { page, folder } = await openEditor(t, browser, { files, open: "a.asl" });
  const comeBackAs = async (text) => {
    const banner = page.getByText("no longer on the disk");
    rmSync(join(folder, "a.asl"));
    await banner.waitFor();
    writeFileSync(join(folder, "a.asl"), text);
    await banner.waitFor({ state: "detached" });
    return [await shownText(page), await button(page, "Load theirs").count()];
  };
  assert.deepEqual(await comeBackAs("two.\n"), ["two.\n", 0]);
  await typeAtEnd(page, "// mine");
  assert.deepEqual(await comeBackAs("three.\n"), ["two.\n// mine", 1]);
});

test("a file that is slow to open does not push aside one that was chosen later", async (t) => {
  const files = { "a.asl": "one.\n", "slow.asl": "two.\n" };
  const { page } = await openEditor(t, browser, { files, open: "a.asl" });
  await typeAtEnd(page, " ");
  await untilClean(page);
  // Opening ends with a study, and what is asked after that is answered after it.
  const studying = await holdRequests(page, "study");
  await page.getByTitle("slow.asl").click();
  await studying.untilAsked();
  await openInEditor(page, "a.asl");
  await studying.release();
  await typeAtEnd(page, "(");
  await problems(page).getByText("error").first().waitFor();
  assert.equal(await editor(page).getAttribute("data-path"), "a.asl");
  assert.equal(await shownText(page), "one.\n (");
});

function paste(page, text) {
  return source(page).evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

test("text that the server cannot take is refused aloud, is kept, and stops no save", async (t) => {
  const files = { "notes.txt": "one\n" };
  const { page, folder } = await openEditor(t, browser, { files, open: "notes.txt" });
  // It is 4.2 MB, in far fewer characters than that.
  const tooLong = `${"世".repeat(99)}\n`.repeat(14_200);
  for (const [text, refusal] of [
    [tooLong, "at most 4 MB"],
    ["\0", "Line 2 of the text has the character U+0000"],
  ]) {
    await source(page).press("Control+End");
    await paste(page, `${text}end`);
    await page.keyboard.press("Control+s");
    await untilNotice(page, refusal);
    await problems(page).getByText(refusal).waitFor();
    await screenshot(page, "edit-refused");
    assert.equal(readFileSync(join(folder, "notes.txt"), "utf8"), "one\n");
    assert.equal(await page.locator(".lost").count(), 0);

    await page.reload();
    await source(page).press("Control+End");
    await untilText(page, /end$/);
    await page.keyboard.press("Control+z");
    await untilText(page, /^one\n$/);
  }
  await paste(page, "\0");
  await page.keyboard.press("Control+s");
  await page.keyboard.press("Backspace");
  await paste(page, "😀 \\u0000");
  assert.equal(await saved(page, folder, "notes.txt"), "one\n😀 \\u0000");
});

test("a new primitive is written as C", async (t) => {
  const { page, folder } = await openEditor(t, browser);
  await button(page, "New primitive").click();
  const dialog = page.getByRole("dialog");
  await button(dialog, "Action").click();
  await dialog.getByLabel("Name", { exact: true }).fill("Run To");
  await button(dialog, "Write the file").click();
  await dialog.getByRole("alert").waitFor();
  await dialog.getByLabel("Name", { exact: true }).fill("RunTo");
  await dialog.getByRole("alert").waitFor({ state: "detached" });
  await dialog.getByLabel("Description", { exact: true }).fill('Goes "there".');
  await button(dialog, "Add a parameter").click();
  await dialog.getByLabel("name of parameter 1").fill("pace");
  await dialog.getByLabel("type of parameter 1").fill("WALK|RUN");
  await button(dialog, "Add a field").click();
  await dialog.getByLabel("name of field 1").fill("steps");
  await dialog.getByLabel("type of field 1").fill("int32");
  await dialog.getByLabel("run_to_action.c").waitFor();
  await screenshot(page, "edit-primitive");
  await button(dialog, "Write the file").click();
  await page.getByText("call define_run_to_action").waitFor();
  assert.match(await shownText(page), /int32_t steps;/);
  assert.match(readFileSync(join(folder, "run_to_action.c"), "utf8"), /"Goes \\"there\\"\."/);
});
