// The debugger: the graph, the source, why, breakpoints and the panels.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { graph, laidOut, node, panelText, reasons, showPanel } from "./debugger.mjs";
import {
  call,
  holdRequests,
  launchBrowser,
  makeFolder,
  openPage,
  root,
  screenshot,
  untilNotice,
  wits,
} from "./harness.mjs";
import { button, openMatch, shownStep, timeline, untilStep } from "./viewer.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const HOSTILE = "<img src=x onerror=alert(1)>";
const FILES = {
  "still.lap": "((DC still (drives ((rest StopMoving)))))",
  "errand.lap": `; ${HOSTILE} déjà 🙂
((C wander (elements (
  (hurt (trigger ((Health 30 <))) Jump)
  (chat (trigger ((IsHurt))) Say("${HOSTILE}"))
  (roam RunRandomly))))
 (DC life (drives ((live wander)))))`,
  "pacer.puml": `@startuml
[*] --> Rest
Rest --> Walk : after(1s) [Health > 50]
Walk : do / errand
Walk --> Rest : after(1s)
Rest : entry / laps = 1
@enduml`,
};

async function debugMatch(t, team, steps, files = FILES) {
  const setup = { game: "deathmatch", teams: [team, "still.lap"] };
  const studio = await openMatch(t, browser, setup, steps, { files });
  await button(studio.page, "Debug").click();
  await laidOut(studio.page);
  return studio;
}

test("the graph and the source are lit, and a click asks why or why not", async (t) => {
  const { page } = await debugMatch(t, "errand.lap", 5);
  await node(page, "action RunRandomly: active").waitFor();
  await node(page, "test Health 30 <: failed 100").waitFor();
  assert.equal(await page.locator(".source-active").innerText(), "RunRandomly");
  assert.match(
    await page.locator(".cm-line", { hasText: "(hurt" }).innerText(),
    /<\)✗ 100\)\) Jump/,
  );
  assert.ok((await page.locator(".source .code-keyword").allInnerTexts()).includes("trigger"));
  assert.ok((await graph(page).innerText()).includes(HOSTILE));
  assert.equal(await page.locator(".debug img[src]").count(), 0);

  await node(page, "action RunRandomly").click();
  await page.getByRole("heading", { name: "Why RunRandomly" }).waitFor();
  await reasons(page).getByText("'roam'").first().waitFor();
  await node(page, "action Jump").click();
  await page.getByRole("heading", { name: "Why not Jump" }).waitFor();
  await reasons(page)
    .getByRole("button", { name: /Health is 100.*errand.lap:3/ })
    .first()
    .click();
  await page.locator(".graph [aria-selected=true]", { hasText: /hurt|Health/ }).waitFor();
  await screenshot(page, "debug-why-not");

  await showPanel(page, "Senses");
  await panelText(page, "Health");
  await page.getByLabel("Filter the senses").fill("armor");
  await page.locator(".debug-values").getByText("Health").first().waitFor({ state: "detached" });
  assert.deepEqual(await page.locator(".debug-values :is(dt, dd)").allInnerTexts(), ["Armor", "0"]);
});

test("a breakpoint set in the margin pauses the world, when its condition holds", async (t) => {
  const { page } = await debugMatch(t, "pacer.puml", 0);
  await page.locator(".cm-lineNumbers").getByText("4", { exact: true }).click();
  await node(page, "do errand: breakpoint").waitFor();
  await showPanel(page, "Breakpoints");
  const condition = page.getByLabel("Condition of the breakpoint on errand");
  await condition.fill("time > 2 and Helth > 5");
  await condition.press("Enter");
  assert.match(await page.getByRole("alert").innerText(), /1:14: .*did you mean 'Health'/);
  await screenshot(page, "debug-condition");
  await condition.fill("time > 2.5 and Health > 5");
  await condition.press("Enter");
  await page.getByRole("alert").waitFor({ state: "detached" });

  await call(page, "speed", { speed: 16 });
  await button(page, "Watch").click();
  await button(page, "Play").click();
  await page.locator(".graph [aria-selected=true]", { hasText: "errand" }).waitFor();
  const { step, last_step, playing } = await call(page, "state");
  assert.deepEqual([step > 88 && step < 96, last_step, playing], [true, step, false]);
  await panelText(page, "1 hit");
  await screenshot(page, "debug-breakpoint");

  await page.getByLabel("Enable the breakpoint on errand").uncheck();
  await page.locator(".graph [data-breakpoint=disabled]").waitFor();
  assert.equal((await call(page, "step", { count: 100 })).step, step + 100);
  await button(page, "Remove the breakpoint on errand").click();
  await panelText(page, "No breakpoints");

  await page.locator(".cm-lineNumbers").getByText("6", { exact: true }).click();
  await untilNotice(page, "so the breakpoint is on state 'Rest'");
});

test("a breakpoint that is hit before its brain has come still selects its node", async (t) => {
  const setup = { game: "deathmatch", teams: ["pacer.puml", "still.lap"] };
  const { page } = await openMatch(t, browser, setup, 1, { files: FILES });
  const { brains } = await call(page, "thoughts", { agent: 0 });
  await call(page, "set_breakpoint", { brain: brains[0].brain, file: 0, line: 4 });
  const fetching = await holdRequests(page, "brains");
  await button(page, "Debug").click();
  await fetching.untilAsked();
  await call(page, "step", { count: 60 });
  await page.locator(".play-status .tag.warning").waitFor();
  await fetching.release();
  await page.locator(".graph [aria-selected=true]", { hasText: "errand" }).waitFor();
});

test("a graph is drawn again once its layouter can be fetched", async (t) => {
  const setup = { game: "deathmatch", teams: ["still.lap", "still.lap"] };
  const { page } = await openMatch(t, browser, setup, 1, { files: FILES });
  await page.evaluate(() => {
    const working = fetch;
    window.fetch = () => {
      window.fetch = working;
      return Promise.reject(new TypeError("offline"));
    };
  });
  await button(page, "Debug").click();
  await page.getByText("This graph could not be laid out").waitFor();
  await button(page, "Watch").click();
  await button(page, "Debug").click();
  await node(page, "action StopMoving").waitFor();
});

test("the keyboard alone goes into a nested brain, asks, breaks and scrubs back", async (t) => {
  const { page } = await debugMatch(t, "pacer.puml", 40);
  await node(page, "do errand: active").waitFor();
  await screenshot(page, "debug-machine");
  for (const key of ["g", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await node(page, "action RunRandomly: active").waitFor();
  assert.match(await page.getByRole("navigation", { name: "Nested" }).innerText(), /errand.lap/);

  await page.keyboard.press("/");
  await page.keyboard.type("jump\n");
  await reasons(page).getByText("Health is 100").first().waitFor();
  await page.keyboard.press("F9");
  await node(page, "action Jump: breakpoint").waitFor();
  await graph(page).press("Backspace");
  await node(page, "state Walk: active").waitFor();

  await timeline(page).press("Shift+ArrowLeft");
  await node(page, "state Rest: active").waitFor();
  assert.equal(await shownStep(page), 10);
  await showPanel(page, "Timers");
  await panelText(page, "after(1s) [Health > 50]");
});

const range = (count) => [...Array(count).keys()];

// Twenty-five competences of seven steps, under a drive each.
function largePlan() {
  const step = (i, j) => `(step-${i}-${j} (trigger ((Health ${j === 6 ? 200 : j} <))) RunRandomly)`;
  const competence = (i) =>
    `(C skill-${i} (elements (${range(7)
      .map((j) => step(i, j))
      .join("\n")})))`;
  const drive = (i) => `(drive-${i} (trigger ((Health ${i * 5} <))) skill-${i})`;
  return `(${range(25).map(competence).join("\n")}\n(DC life (drives (${range(25).map(drive).join("\n")}))))`;
}

test("a brain of over 500 nodes opens folded, and unfolds where it is wanted", async (t) => {
  const { page, folder } = await debugMatch(t, "large.lap", 5, {
    ...FILES,
    "large.lap": largePlan(),
  });
  const total = JSON.parse(wits(folder, "graph", "large.lap", "--json")).nodes.length;
  const shown = async () => {
    await laidOut(page);
    return graph(page).getByRole("treeitem").count();
  };
  assert.ok(total > 500 && (await shown()) < 130);
  const skill = node(page, "competence skill-21: active");
  assert.equal(await skill.getAttribute("aria-expanded"), "false");
  await screenshot(page, "debug-large");
  await skill.getByTitle("Unfold").first().click();
  await node(page, "step step-21-6: active").waitFor();

  await page.getByLabel("Find a node").fill("step-3-4");
  await page.keyboard.press("Enter");
  await page.locator(".graph [aria-selected=true]", { hasText: "step-3-4" }).click();
  await button(page, "Unfold all").click();
  await node(page, "step step-24-6").waitFor({ state: "attached" });
  assert.equal(await shown(), total);
  await button(page, "Fold all").click();
  await node(page, "step step-24-6").waitFor({ state: "detached" });
  assert.ok((await shown()) < 70);
  await node(page, "action RunRandomly: active").waitFor();
});

test("a large machine of nested states unfolds whole", async (t) => {
  const ring = (i) => range(9).map((j) => `S${i}_${j} --> S${i}_${(j + 1) % 9} : next\n`);
  const group = (i) =>
    `state G${i} {\n[*] --> S${i}_0\n${ring(i).join("")}}\nS${i}_8 --> G${(i + 1) % 12} : leave\n`;
  const files = {
    ...FILES,
    "rings.puml": `@startuml\n[*] --> G0\n${range(12).map(group).join("")}@enduml`,
  };
  const { page } = await debugMatch(t, "rings.puml", 1, files);
  assert.equal(await node(page, "state G0: active").getAttribute("aria-expanded"), "false");
  await button(page, "Unfold all").click();
  await node(page, "state S0_0: active").waitFor();
  assert.equal(await page.locator(".graph-label").count(), 120);
});

test("a large flat machine opens in groups, without the tangle between them", async (t) => {
  const ways = (i) =>
    `S${i} --> S${(i + 1) % 170} : next\nS${i} --> S${(i * 37 + 11) % 170} : hit\n`;
  const files = {
    ...FILES,
    "flat.puml": `@startuml\n[*] --> S0\n${range(170).map(ways).join("")}@enduml`,
  };
  const { page } = await debugMatch(t, "flat.puml", 1, files);
  await page.getByText("Only the main links").waitFor();
  assert.equal(await graph(page).getByRole("treeitem").count(), 14);
  await node(page, /S0 … .*: active/)
    .getByTitle("Unfold")
    .first()
    .click();
  await node(page, "state S0: active").waitFor();
  await screenshot(page, "debug-flat");
});

test("every engine is drawn with its boxes apart, and has its own panel", async (t) => {
  const shooter = readFileSync(join(root, "examples/charts/shooter.puml"), "utf8");
  const { page } = await debugMatch(t, "hard", 1, { ...FILES, "shooter.puml": shooter });
  const engines = [
    ["hard", "root life", "Senses", "Health"],
    ["shooter.puml", "parallel Fight", "Timers", "after("],
    ["layered", "fork layers", "Facts", "health("],
    ["planner", "goal roam", "Plan", "goal: "],
    ["believer", "plan +!decide", "Intentions", "+!work_at("],
  ];
  for (const [team, name, tab, text] of engines) {
    await call(page, "start", { game: "deathmatch", teams: [team, "still.lap"] });
    await call(page, "step", { count: 50 });
    await node(page, name).waitFor({ state: "attached" });
    await page.locator(".graph-row[data-lit=active]").first().waitFor({ state: "attached" });
    await showPanel(page, tab);
    await panelText(page, text);
    const boxes = await page
      .locator(".graph-box:not(.graph-frame), .graph-label")
      .evaluateAll((all) => all.map((box) => box.getBoundingClientRect().toJSON()));
    const overlap = (a, b) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    assert.ok(!boxes.some((a, i) => boxes.slice(0, i).some((b) => overlap(a, b))), team);
    await screenshot(page, `debug-${team}`);
  }
});

test("an exported page shows the thoughts, the reasons and the panels", async (t) => {
  const folder = makeFolder(t, FILES);
  wits(
    folder,
    ..."match deathmatch pacer.puml still.lap --minutes 0.1 --record a.replay".split(" "),
  );
  wits(folder, "view", "a.replay", "-o", "a.html");
  const page = await openPage(t, browser, `${pathToFileURL(join(folder, "a.html"))}#debug`);
  await laidOut(page);
  for (const key of ["Shift+ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight"])
    await timeline(page).press(key);
  await untilStep(page, 33);
  await node(page, /^transition after\(1s\) \[Health > 50\]: fired, held 100/).waitFor();
  await reasons(page).getByText("RunRandomly").first().waitFor();
  await button(page, "errand.lap").click();
  await node(page, "test Health 30 <: failed 100").waitFor();
  await showPanel(page, "Senses");
  await panelText(page, "Health");
  assert.equal(await page.getByRole("tab", { name: "Breakpoints" }).count(), 0);
  assert.equal(await page.locator(".debug img[src]").count(), 0);
});
