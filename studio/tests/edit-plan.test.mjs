// The visual editor of POSH plans.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { chooseVocabulary, editor, saved, shownText } from "./editor.mjs";
import { launchBrowser, screenshot, wits } from "./harness.mjs";
import { button, region } from "./viewer.mjs";
import {
  choose,
  drag,
  drawn,
  entry,
  fillIn,
  heading,
  hold,
  openVisual,
  part,
  settled,
  sheet,
  status,
  visual,
} from "./visual.mjs";

let browser;
before(async () => {
  browser = await launchBrowser();
});
after(() => browser.close());

const ABOVE = [0.5, 0.1];
const BELOW = [0.5, 0.9];
const squeezed = (text) => text.replace(/\s+/g, " ").replaceAll(" )", ")").trim();

const PLAN = `; Keep this remark.
(
  (AP retreat (Jump RunRandomly))
  (DC life
    (drives
      ((heal (trigger ((Health 30 <))) retreat))
      ((rest DoNothing))
    )
  )
)
`;

async function openPlan(t) {
  const studio = await openVisual(t, browser, { files: { "bot.lap": PLAN }, open: "bot.lap" });
  await chooseVocabulary(studio.page, "deathmatch");
  await button(region(studio.page, "Palette"), "SeeEnemy").waitFor();
  return studio;
}

test("a bot that is built with the mouse in an empty folder scores", async (t) => {
  const { page, folder } = await openVisual(t, browser, { blank: ["Reactive plan", "bot"] });
  await chooseVocabulary(page, "deathmatch");
  const drop = async (name, target, at) =>
    drag(page, await entry(page, name), part(page, target), at);

  await drop("ShootPlayerWithPrefs", "drive rest", ABOVE);
  await fillIn(page, { Name: "open-fire" }, "Add");
  await drop("SeeEnemy", "drive open-fire");
  await drop("IsShooting", "test SeeEnemy", BELOW);
  await part(page, "test IsShooting").dblclick();
  await fillIn(page, { Value: "false" });
  await drop("RunToPlayer", "drive rest", ABOVE);
  await fillIn(page, { Name: "attack" }, "Add");
  await drop("SeeEnemy", "drive attack");

  await drop("competence", "action DoNothing");
  await fillIn(page, { Name: "get-ready" }, "Add");
  await drop("RunRandomly", "action DoNothing");
  await hold(page, await entry(page, "RunForItem"), part(page, "step rest"), ABOVE);
  assert.match(await status(page).textContent(), /^New step before rest/);
  await screenshot(page, "edit-plan-drag");
  await page.mouse.up();
  await fillIn(page, { Name: "arm" }, "Add");
  await drop("argument", "action RunForItem");
  await fillIn(page, { Value: "'WEAPON" }, "Add");
  await drop("IsPickableItem", "step arm");
  await part(page, "test IsPickableItem").dblclick();
  await screenshot(page, "edit-plan-form");
  await fillIn(page, { Arguments: "'WEAPON" });

  assert.equal(
    squeezed(await saved(page, folder, "bot.lap")),
    "( (C get-ready (elements ((arm (trigger ((IsPickableItem('WEAPON)))) RunForItem('WEAPON)))" +
      " ((rest RunRandomly)))) (DC life (drives" +
      " ((open-fire (trigger ((SeeEnemy) (IsShooting false))) ShootPlayerWithPrefs))" +
      " ((attack (trigger ((SeeEnemy))) RunToPlayer)) ((rest get-ready)))))",
  );
  const played = wits(folder, "match", "deathmatch", "bot.lap", "easy", "--minutes", "2", "--json");
  assert.ok(JSON.parse(played).teams[0].score > 0, played);
});

test("dragging reorders, undo takes it back, and the picture follows the text", async (t) => {
  const { page, folder } = await openPlan(t);
  const drives = () => drawn(page, "[data-role=rule]");
  await drag(page, part(page, "drive rest"), part(page, "drive heal"), ABOVE);
  assert.deepEqual(await drives(), ["drive rest", "drive heal"]);
  assert.match(await shownText(page), /\(\(rest DoNothing\)\)\n {6}\(\(heal/);

  await choose(page, heading(part(page, "pattern retreat")), "Add parameter");
  await fillIn(page, { Name: "$speed", Value: "2" }, "Add");
  assert.match(await shownText(page), /AP retreat vars\(\$speed=2\)/);

  await button(editor(page), "Undo").click();
  await button(editor(page), "Undo").click();
  await sheet(page).locator('[data-role=rule][aria-label="drive heal"]:nth-child(2)').waitFor();
  assert.equal(await saved(page, folder, "bot.lap"), PLAN);

  await choose(page, part(page, "action Jump"), "Go to source");
  await page.locator(".cm-focused").waitFor();
  await page.keyboard.insertText("Jmup");
  const wrong = part(page, "action Jmup");
  await wrong.and(page.locator("[data-problem=error]")).waitFor();
  assert.deepEqual(await drawn(page, "[data-problem=error]"), ["action Jmup"]);
  await wrong.click();
  assert.match(await status(page).textContent(), /Jmup/);
  await part(page, "drive heal").click({ button: "right" });
  await screenshot(page, "edit-plan-menu");
});

test("what cannot be done says why, and loses nothing", async (t) => {
  const { page } = await openPlan(t);
  const before = await shownText(page);
  await drag(page, await entry(page, "SeeEnemy"), sheet(page), [0.97, 0.03]);
  await hold(page, await entry(page, "Jump"), part(page, "action DoNothing"));
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await settled(page);
  assert.equal(await shownText(page), before);

  await part(page, "drive heal").dblclick();
  const name = page.getByLabel("Name", { exact: true });
  await name.fill("rest");
  await button(page, "Apply").click();
  assert.match(await page.getByRole("dialog").getByRole("alert").textContent(), /rest/);
  assert.equal(await name.inputValue(), "rest");
  await button(page, "Cancel").click();

  await drag(page, await entry(page, "Armor"), part(page, "drive rest"));
  await page.getByLabel("Operator").selectOption(">");
  await fillIn(page, { Value: "50" }, "Add");
  assert.match(await shownText(page), /\(rest \(trigger \(\(Armor 50 >\)\)\) DoNothing\)/);

  await part(page, "test Health 30 <").dblclick();
  await fillIn(page, { Value: "<img src=x> (" });
  assert.equal(await visual(page).locator("img").count(), 0);
  assert.ok((await drawn(page)).includes('test Health "<img src=x> (" <'));
});

test("a plan is edited from the keyboard alone", async (t) => {
  const { page } = await openPlan(t);
  const press = async (...keys) => {
    for (const key of keys) {
      await (key.length > 1 && key[0] === "'"
        ? page.keyboard.type(key.slice(1))
        : page.keyboard.press(key));
      await settled(page);
    }
  };
  await sheet(page).focus();
  await press("ArrowDown", "ArrowDown", "Alt+ArrowDown");
  assert.deepEqual(await drawn(page, "[data-role=rule]"), ["drive rest", "drive heal"]);
  await press("/", "'seeenemy");
  assert.equal(
    await region(page, "Palette").locator(".visual-entry").first().textContent(),
    "SeeEnemy",
  );
  await press("Enter", "Enter");
  assert.match(await shownText(page), /\(Health 30 <\) \(SeeEnemy\)/);
  await press("ArrowUp", "Delete", "Enter", "'flee", "Enter");
  assert.match(await shownText(page), /\(\(flee \(trigger \(\(SeeEnemy\)\)\) retreat\)\)/);
  await press("ArrowDown", "ArrowDown", "d");
  assert.deepEqual(await drawn(page, "[aria-selected=true]"), ["pattern retreat"]);
});
