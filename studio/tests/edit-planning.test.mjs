// Planning tasks in the Edit workspace, from an empty folder.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { editor, newFile, openEditor, saved, untilText } from "./editor.mjs";
import { launchBrowser, screenshot, wits } from "./harness.mjs";
import { button, region } from "./viewer.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const row = (page, name) => page.getByRole("group", { name, exact: true });
const tab = (page, name) => page.getByRole("tab", { name, exact: true }).click();
const turnTo = (page, name) =>
  button(page.getByRole("navigation", { name: "Parts" }), name).click();
const outcome = (page, text) => page.locator(".plan-outcome").getByText(text).waitFor();
const untilStep = (page, step) => page.locator(`.plan-state[data-step="${step}"]`).waitFor();
const facts = (page, name) =>
  page.getByRole("list", { name }).getByRole("listitem").allInnerTexts();

// The name is left unconfirmed, so the next click must both end the typing and do its own work.
async function addNamed(page, within, kind, name) {
  await button(within, `Add ${kind}`).last().click();
  await page.locator("input.pddl-name:focus").waitFor();
  await page.keyboard.type(name);
}

async function addFact(page, kind, first, ...choices) {
  await button(page, `Add ${kind}`).click();
  await page.locator("select.pddl-name:focus").waitFor();
  await row(page, `${kind} ${first}`).last().waitFor();
  for (const [label, value, result] of choices) {
    await page.locator(`.pddl-row.${kind}`).last().getByLabel(label).selectOption(value);
    await row(page, `${kind} ${result}`).waitFor();
  }
}

test("an action that is made in the form makes an unsolvable task solvable", async (t) => {
  const { page, folder } = await openEditor(t, browser);
  await newFile(page, "Planning domain", "house");
  await screenshot(page, "planning-blank");
  await addNamed(page, page, "type", "room");
  await turnTo(page, "Predicates");
  await addNamed(page, page, "predicate", "at");
  await addNamed(page, page, "argument", "where");
  await button(page, "New problem").click();

  await addNamed(page, page, "object", "hall");
  await addNamed(page, page, "object", "<b>attic</b>");
  await turnTo(page, "Start");
  await addFact(page, "fact", "at hall");
  await turnTo(page, "Goal");
  await addFact(page, "goal", "at hall", ["Argument 1", "<b>attic</b>", "at <b>attic</b>"]);
  await saved(page, folder, "problem.pddl");
  await button(page, "Find a plan").click();
  await outcome(page, "There is no plan");
  assert.match(
    await region(page, "Why there is no plan").innerText(),
    /\(at <b>attic<\/b>\) is false at the start, and no action makes it true/,
  );
  await screenshot(page, "planning-why");

  await tab(page, "Domain");
  await addNamed(page, page, "action", "walk");
  await addNamed(page, page, "argument", "from");
  await addNamed(page, page, "argument", "to");
  await page.keyboard.press("Enter");
  await row(page, "argument ?to").waitFor();
  await addFact(page, "precondition", "at ?from");
  await addFact(page, "effect", "at ?from", ["True or false", "makes false", "not at ?from"]);
  await addFact(page, "effect", "at ?from", ["Argument 1", "?to", "at ?to"]);
  await screenshot(page, "planning-action");
  await button(page, "Find a plan").click();
  await outcome(page, "A plan of 1 step");
  await button(page, "Step on").click();
  await untilStep(page, 1);
  assert.deepEqual(await facts(page, "Now true"), ["(at <b>attic</b>)"]);
  assert.deepEqual(await facts(page, "No longer true"), ["(at hall)"]);

  assert.match(
    await saved(page, folder, "house.pddl"),
    /:effect \(and \(not \(at \?from\)\) \(at \?to\)\)/,
  );
  assert.match(wits(folder, "plan", "house.pddl", "problem.pddl"), /^\(walk hall <b>attic<\/b>\)/);
});

const placeOf = (page, piece) =>
  page
    .locator(`.piece${piece}`)
    .evaluate((outer) => `${outer.style.translate} ${outer.firstChild.style.translate}`);

test("the examples' plans are animated, step by step", async (t) => {
  const { page } = await openEditor(t, browser);
  await screenshot(page, "planning-examples");
  await page.getByRole("button", { name: /^Blocks world/ }).click();
  await untilStep(page, 0);
  const steps = page.getByRole("toolbar", { name: "Steps" }).getByRole("button");
  const [, block] = (await steps.nth(1).locator("span").last().innerText()).split(" ");
  const piece = `.block[data-object=${block}]`;
  const before = await placeOf(page, piece);
  await steps.nth(1).click();
  await untilStep(page, 1);
  assert.ok((await facts(page, "Now true")).includes(`(holding ${block})`));
  assert.equal(await page.locator(`.piece${piece} > [data-aloft=true]`).count(), 1);
  assert.notEqual(await placeOf(page, piece), before);
  await page.keyboard.press("Home");
  await untilStep(page, 0);
  assert.equal(await placeOf(page, piece), before);
  await button(page, "Play the plan").click();
  await page.locator(".plan-state:not([data-step='0'], [data-step='1'])").waitFor();
  await steps.nth(3).click();
  await untilStep(page, 3);
  await page.waitForFunction(() => document.getAnimations().length === 0);
  await screenshot(page, "planning-blocks");

  await page.getByRole("combobox", { name: "Search" }).selectOption("a-star");
  await page.getByLabel("Heuristic").selectOption("max");
  await button(page, "Find a plan").click();
  await outcome(page, "and none is cheaper");
  await button(page, "Planning graph").click();
  const graph = page.getByRole("toolbar", { name: "Planning graph" });
  await graph.locator(".action").first().hover();
  await graph.locator("path[data-role=deletes]").first().waitFor({ state: "attached" });
  await screenshot(page, "planning-graph");
  await tab(page, "Domain");
  await turnTo(page, "stack");
  await screenshot(page, "planning-stack");
  await turnTo(page, "Predicates");
  await screenshot(page, "planning-predicates");
});

test("Sokoban's boxes end on their goals", async (t) => {
  const { page } = await openEditor(t, browser);
  await page.getByRole("button", { name: /^Sokoban/ }).click();
  await untilStep(page, 0);
  const done = page.locator(".plan-scene [data-done=true]");
  assert.equal(await done.count(), 1);
  await screenshot(page, "planning-sokoban");
  const steps = page.getByRole("toolbar", { name: "Steps" }).getByRole("button");
  await steps.last().click();
  await untilStep(page, (await steps.count()) - 1);
  assert.equal(await done.count(), 3);
  await tab(page, "Problem");
  await turnTo(page, "Start");
  await screenshot(page, "planning-start");
});

test("a long search is stopped, and a formula is edited as text", async (t) => {
  const files = {
    "blocks.pddl": wits(".", "puzzle", "blocks", "--domain"),
    "big.pddl": wits(".", "puzzle", "blocks", "--size", "30"),
  };
  const { page } = await openEditor(t, browser, { files, open: "blocks.pddl" });
  await tab(page, "Plan");
  await page.getByRole("combobox", { name: "Search" }).selectOption("breadth-first");
  await button(page, "Find a plan").click();
  await outcome(page, "Searching…");
  await button(editor(page), "Stop").click();
  await outcome(page, "Stopped; a plan may still exist");

  await tab(page, "Domain");
  await button(row(page, "precondition clear ?b"), "Edit as PDDL").click();
  const formula = page.getByLabel("Formula");
  await formula.fill("(or (clear ?b) (holding ?b)");
  await formula.blur();
  await formula.and(page.locator("[aria-invalid=true]")).waitFor();
  assert.equal(await formula.inputValue(), "(or (clear ?b) (holding ?b)");
  await formula.fill("(or (clear ?b) (holding ?b))");
  await formula.blur();
  await untilText(
    page,
    /\(and \(hand-empty\) \(or \(clear \?b\) \(holding \?b\)\) \(on-table \?b\)\)/,
  );
  await page.getByRole("tab", { name: "Domain" }).press("ArrowRight");
  await region(page, "Objects").waitFor();
  // The other tabs come once the problem has found its domain.
  await page.getByRole("tab", { name: "Plan", exact: true }).waitFor();
  await page.locator("[role=tab]:focus", { hasText: "Problem" }).press("ArrowRight");
  await page.getByText("edited since").waitFor();
});
