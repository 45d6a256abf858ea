// The visual editor of machines and rule networks.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { chooseVocabulary, editor, saved, shownText } from "./editor.mjs";
import { launchBrowser, root, screenshot, wits } from "./harness.mjs";
import { button } from "./viewer.mjs";
import {
  addToSheet,
  choose,
  connect,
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
  wire,
} from "./visual.mjs";

let browser;
before(async () => {
  browser = await launchBrowser();
});
after(() => browser.close());

const symbol = (page, shape) => sheet(page).locator(`[data-shape=${shape}]`);

for (const [kind, path] of [
  ["State machine", "guard.puml"],
  ["State machine in SCXML", "guard.scxml"],
]) {
  test(`a machine that chooses by chance is built with the mouse, as ${path}`, async (t) => {
    const { page, folder } = await openVisual(t, browser, { blank: [kind, "guard"] });
    const state = (name) => part(page, `state ${name}`);
    await screenshot(page, `edit-blank-${path}`);
    for (const Name of ["idle", "fight", "flee"]) await addToSheet(page, "state", { Name });
    await connect(page, symbol(page, "start"), state("idle"));
    await connect(page, state("idle"), state("flee"));
    await fillIn(page, { Event: "noise", Probability: "30%" }, "Add");
    assert.deepEqual(await drawn(page, "[role=treeitem][data-problem=error]"), [
      "transition idle → flee",
    ]);
    await connect(page, state("idle"), state("fight"));
    await screenshot(page, `edit-arrow-${path}`);
    await fillIn(page, { Event: "noise", Probability: "70%" }, "Add");
    assert.deepEqual(await drawn(page, "[data-problem=error]"), []);

    await saved(page, folder, path);
    const machine = wits(folder, "graph", path, "--format", "scxml");
    assert.match(machine, /event="noise" wits:probability="30%" target="flee"/);
    assert.match(machine, /event="noise" wits:probability="70%" target="fight"/);

    const flat = await shownText(page);
    await addToSheet(page, "state", { Name: "alarmed" });
    await drag(page, state("flee"), state("alarmed"));
    assert.equal(await state("flee").getAttribute("aria-level"), "2");
    await choose(page, state("fight"), "Delete");
    assert.doesNotMatch(await shownText(page), /fight/);
    await screenshot(page, `edit-nested-${path}`);
    for (let i = 0; i < 3; i++) await button(editor(page), "Undo").click();
    await state("alarmed").waitFor({ state: "detached" });
    assert.equal(await shownText(page), flat);
  });
}

test("Agent 2's network is built with the mouse, and one click inserts its relays", async (t) => {
  const example = join(root, "examples/rules/agent2.puml");
  const lines = readFileSync(example, "utf8").split("\n");
  const ruleOf = (name) =>
    lines
      .flatMap((line) => (line.startsWith(`${name} : `) ? line.slice(name.length + 3) : []))
      .join("\n");
  const { page, folder } = await openVisual(t, browser, { blank: ["Rule network", "agent2"] });
  // The one function that its rules call is Lisp, which is text alone.
  copyFileSync(example.replace(".puml", ".lisp"), join(folder, "agent2.lisp"));
  await chooseVocabulary(page, "");
  const box = (name) =>
    sheet(page).locator(`.graph-box:is([aria-label$=" ${name}"], [data-kind="${name}"])`);
  const chain = async (...names) => {
    for (let i = 1; i < names.length; i++) {
      await button(page, "Fit the graph").click();
      await connect(page, box(names[i - 1]), box(names[i]));
    }
  };
  const addRule = (Name) => addToSheet(page, "state", { Name, Rule: ruleOf(Name) });

  await addToSheet(page, "state", { Name: "sense" });
  await box("sense").click();
  assert.match(await status(page).textContent(), /no rule/);
  await box("sense").dblclick();
  await fillIn(page, { Rule: ruleOf("sense") });
  await addToSheet(page, "fork", { Name: "split" });
  await addRule("follow");
  await addRule("assess_range");
  await chain("initial", "sense", "split", "follow");

  await addToSheet(page, "drawn rule", { Name: "outside_range" });
  await box("outside_range").getByText("open").click();
  await settled(page);
  await addToSheet(page, "conclusion", { Name: "far" });
  await addToSheet(page, "conclusion", { Name: "intend", Conclusions: ruleOf("intend") });
  await chain("initial", "far");
  await fillIn(page, { Condition: "(within-range ?agent ?target no)" }, "Add");
  await chain("far", "intend");
  await fillIn(page, { Condition: "(location ?target ?x ?y ?z)" }, "Add");
  await chain("intend", "final");
  await screenshot(page, "edit-sub-chart");
  await page.getByTitle("Back out of this chart").click();
  await settled(page);

  await addRule("strafe");
  await addRule("turn");
  await addToSheet(page, "threshold", { Name: "too_far" });
  await addToSheet(page, "threshold", { Name: "may_turn" });
  await chain("split", "assess_range", "outside_range", "too_far", "strafe", "final");
  await chain("follow", "may_turn", "turn", "final");
  await drag(page, await entry(page, "inhibit"), box("too_far"));
  await box("may_turn").hover();
  await screenshot(page, "edit-network-arrow");
  await box("may_turn").click();
  await settled(page);

  const repair = button(page, "Insert missing relays");
  await screenshot(page, "edit-network-relays");
  await repair.click();
  await repair.waitFor({ state: "detached" });
  assert.equal((await drawn(page, "[data-kind=relay]")).length, 2);
  await screenshot(page, "edit-network");
  await saved(page, folder, "agent2.puml");
  const rules = (path) => wits(folder, "graph", path, "--format", "rules");
  assert.equal(rules("agent2.puml"), rules(example));
});

const DOOR = `@startuml
[*] --> shut
shut --> ajar : push
ajar --> wide : push
wide --> shut : slam
@enduml
`;
const openDoor = (t) => openVisual(t, browser, { files: { "door.puml": DOOR }, open: "door.puml" });

test("an arrow's ends are dragged, and a guard leaves the states where they were", async (t) => {
  const { page } = await openDoor(t);
  const before = await part(page, "state ajar").boundingBox();
  await part(page, "transition shut → ajar").dblclick();
  await fillIn(page, { Guard: "1 < 2" });
  assert.match(await shownText(page), /shut --> ajar : push \[1 < 2\]/);
  const after = await part(page, "state ajar").boundingBox();
  assert.ok(Math.hypot(after.x - before.x, after.y - before.y) < 3);

  await part(page, "transition wide → shut").click();
  await drag(page, sheet(page).locator("[data-handle=to]"), part(page, "state ajar"));
  assert.match(await shownText(page), /wide --> ajar : slam/);
  await hold(page, sheet(page).locator("[data-handle=from]"), part(page, "state shut"));
  await screenshot(page, "edit-arrow-end");
  await page.mouse.up();
  await settled(page);
  assert.match(await shownText(page), /shut --> ajar : slam/);
  assert.equal(await wire(page, "transition shut → ajar").count(), 2);
});

test("the game's actions drop on states, and its senses on arrows", async (t) => {
  const { page } = await openDoor(t);
  await chooseVocabulary(page, "deathmatch");
  await drag(page, await entry(page, "Jump"), part(page, "state wide"));
  await drag(page, await entry(page, "SeeEnemy"), part(page, "transition wide → shut"));
  assert.match(await shownText(page), /wide --> shut : slam \[SeeEnemy\]\nwide : do \/ Jump/);
});

test("an error in a sub-chart shows on its state, and lines stay apart", async (t) => {
  const text = `@startuml\n[*] --> outer\nouter --> outer : again / log(1)\\nlog(2)\n@enduml
@startuml\ntitle outer\n[*] --> a\na --> b : go 10%\n@enduml\n`;
  const { page } = await openVisual(t, browser, { files: { "two.puml": text }, open: "two.puml" });
  const wrong = () => drawn(page, "[role=treeitem][data-problem=error]");
  assert.deepEqual(await wrong(), ["state outer"]);
  await part(page, "transition outer → outer").dblclick();
  assert.equal(await page.getByLabel("Action", { exact: true }).inputValue(), "log(1)\nlog(2)");
  await button(page, "Cancel").click();
  await heading(part(page, "state outer")).dblclick();
  assert.deepEqual(await wrong(), ["transition a → b"]);
});

test("states keep their sides as others are added and connected", async (t) => {
  const names = ["a", "b", "c", "d"];
  const fan = `@startuml\n[*] --> hub\n${names.map((it) => `hub --> ${it} : to_${it}\n`).join("")}@enduml\n`;
  const { page } = await openVisual(t, browser, { files: { "fan.puml": fan }, open: "fan.puml" });
  const state = (name) => part(page, `state ${name}`);
  const places = () => Promise.all(names.map((name) => state(name).boundingBox()));
  const order = async () => {
    const boxes = await places();
    const rank = (name) => boxes[names.indexOf(name)].x + boxes[names.indexOf(name)].y;
    return names.toSorted((one, other) => rank(one) - rank(other));
  };
  const [before, first] = [await places(), await order()];
  await addToSheet(page, "state", { Name: "e" });
  assert.deepEqual(await places(), before);
  // A fresh layout would bring these two together, to keep their arrows from crossing.
  for (const name of [first[0], first[2], first[1]]) {
    await connect(page, state(name), name === first[1] ? symbol(page, "final") : state("e"));
    await fillIn(page, { Event: "done" }, "Add");
  }
  assert.deepEqual(await order(), first);
  await button(page, "Tidy up").click();
  await settled(page);
  const tidied = await order();
  assert.equal(Math.abs(tidied.indexOf(first[0]) - tidied.indexOf(first[2])), 1);
});

test("a machine is edited from the keyboard alone", async (t) => {
  const { page } = await openDoor(t);
  const press = async (...keys) => {
    for (const key of keys) {
      await page.keyboard.press(key);
      await settled(page);
    }
  };
  const walkTo = async (name) => {
    await press("Home");
    for (let i = 0; i < 20; i++) {
      await press("ArrowDown");
      if ((await drawn(page, "[aria-selected=true]"))[0] === name) return;
    }
    assert.fail(`The arrow keys do not reach ${name}.`);
  };
  await sheet(page).focus();
  await press("/", ..."state", "Enter", "Enter", ..."lost", "Enter", "l");
  await walkTo("state shut");
  await press("Enter", ..."find", "Enter");
  assert.match(await shownText(page), /lost --> shut : find/);
  await walkTo("state wide");
  await press("v");
  await walkTo("state lost");
  await press("Enter");
  assert.match(await shownText(page), /state lost \{\n {2}state wide\n\}/);
  await heading(part(page, "state lost")).waitFor();
});
