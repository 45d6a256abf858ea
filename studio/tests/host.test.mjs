// A game of one's own: the frogs through the debug link, and their trace.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { laidOut, node, panelText, reasons, showPanel } from "./debugger.mjs";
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
  untilNotice,
  wits,
} from "./harness.mjs";
import { button, shownStep, timeline, untilStep } from "./viewer.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const frogs = join(dirname(program), "examples/example_unseen_frogs");
const CHART = readFileSync(join(root, "examples/frogs/frog.puml"), "utf8");
const lineOf = (text) => String(CHART.split("\n").findIndex((line) => line.includes(text)) + 1);

test("the studio attaches to a host, holds it at a breakpoint, scrubs back and reloads", async (t) => {
  const folder = makeFolder(t, { "frog.puml": CHART });
  const { url } = await startServer(t, frogs, ["--studio", folder]);
  const page = await openPage(t, browser, url);
  await button(page, "Play").waitFor();
  await screenshot(page, "host-waiting");
  await page.keyboard.press("ArrowRight");
  await untilStep(page, 1);
  await laidOut(page);
  await node(page, "state Sit: active").waitFor();
  assert.equal(await page.locator(".agent-row").count(), 10);

  await page.locator(".cm-lineNumbers").getByText(lineOf("do / croak"), { exact: true }).click();
  await node(page, "do croak: breakpoint").waitFor();
  await button(page, "Play").click();
  await page.locator(".graph [aria-selected=true]", { hasText: "croak" }).waitFor();
  await showPanel(page, "Senses");
  await panelText(page, "on_road");
  await screenshot(page, "host-breakpoint");
  const held = await call(page, "state");
  assert.deepEqual([held.playing, held.stopped.reason], [false, "breakpoint"]);
  assert.equal(Math.round(held.seconds), 1);

  await timeline(page).press("Home");
  await untilStep(page, 1);
  await node(page, "state Sit: active").waitFor();
  assert.equal((await call(page, "state")).last_step, held.last_step);

  writeFileSync(join(folder, "frog.puml"), CHART.replaceAll("Stroll", "Amble"));
  await untilNotice(page, "Reloaded");
  await timeline(page).press("End");
  await untilStep(page, held.last_step);
  await call(page, "step", { count: 200 });
  await node(page, "state Amble").waitFor();
});

async function exploreTrace(page) {
  await untilStep(page, 1);
  await laidOut(page);
  await node(page, "state Sit: active").waitFor();
  assert.ok((await page.locator(".source").innerText()).includes("goes back and forth"));
  await page.keyboard.press("End");
  await page.waitForFunction(() => document.querySelector(".track").ariaValueNow > 100);
  await showPanel(page, "Why");
  await reasons(page)
    .getByText(/frog\.puml:\d+/)
    .first()
    .waitFor();
  return shownStep(page);
}

test("a host's trace opens with timeline, graph, source and why, served or exported", async (t) => {
  const folder = makeFolder(t);
  execFileSync(frogs, ["--record", "frogs.trace"], { cwd: folder });
  const { page } = await openStudio(t, browser, { folder });
  await page.getByRole("button", { name: /frogs\.trace/ }).click();
  const last = await exploreTrace(page);
  assert.equal(Math.round((await call(page, "state")).seconds), 20);
  await screenshot(page, "host-trace");

  wits(folder, "view", "frogs.trace", "-o", "frogs.html");
  const exported = await openPage(t, browser, pathToFileURL(join(folder, "frogs.html")).href);
  assert.equal(await exploreTrace(exported), last);
});
