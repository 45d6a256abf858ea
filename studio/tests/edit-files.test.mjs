// Files that other tools and other people wrote: their formats, encodings and names.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { editor, openEditor, openInEditor, saved, untilText } from "./editor.mjs";
import { launchBrowser, root, screenshot } from "./harness.mjs";
import { button, region } from "./viewer.mjs";
import { addToSheet, heading, openVisual, part, settled, status } from "./visual.mjs";

const browser = await launchBrowser();
after(() => browser.close());

test("Mermaid and XMI are drawn, say that they are read-only, and stay unchanged", async (t) => {
  const files = {
    "a.mmd": "stateDiagram-v2\n  [*] --> Graze\n",
    "b.xmi": readFileSync(join(root, "tests/rules/agent2.xmi")),
  };
  const { page } = await openVisual(t, browser, { files, open: "a.mmd" });
  assert.match(await status(page).textContent(), /^A Mermaid file is edited as text\./);
  await heading(part(page, "state Graze")).click();
  await page.keyboard.press("Delete");
  await settled(page);
  assert.ok(await button(page, "Undo").isDisabled());

  await openInEditor(page, "b.xmi");
  await part(page, "state turnto-location").waitFor();
  await editor(page).getByText("Read-only picture").waitFor();
  await screenshot(page, "edit-read-only");
  // A click fails if anything lies over the message.
  await status(page).getByText("there is no file").click();
  assert.equal(await page.locator(".banner").count(), 0);
});

test("a save keeps UTF-16 and CRLF, and offers UTF-8 for what Latin-1 lacks", async (t) => {
  const wide = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
  const chart = (more) => `@startuml\n' café 😀\n[*] --> Roam\n${more}@enduml\n`;
  const latin = Buffer.from("// café\r\n", "latin1");
  const files = { "wide.puml": wide(chart("")), "old.asl": latin };
  const { page, folder } = await openVisual(t, browser, { files, open: "wide.puml" });
  await addToSheet(page, "state", { Name: "Rest" });
  assert.deepEqual(await saved(page, folder, "wide.puml", null), wide(chart("state Rest\n")));

  await openInEditor(page, "old.asl");
  await editor(page)
    .getByLabel(/^Source of/)
    .press("Control+End");
  await page.keyboard.insertText("// 世\n");
  await page.keyboard.press("Control+s");
  await button(page, "Save as UTF-8").waitFor();
  await screenshot(page, "edit-encoding");
  assert.deepEqual(readFileSync(join(folder, "old.asl")), latin);
  await button(page, "Save as UTF-8").click();
  await button(page, "Save as UTF-8").waitFor({ state: "detached" });
  assert.equal(readFileSync(join(folder, "old.asl"), "utf8"), "// café\r\n// 世\r\n");
});

test("markup in a name stays text in every editor", async (t) => {
  const name = "<img>";
  const files = {
    "a.lap": `((DC life (drives ((constructor (trigger ((CurrentWeapon "${name}"))) Jump)))))`,
    "b.puml": `@startuml\nstate "${name}" as __proto__\n[*] --> __proto__\n@enduml\n`,
    "c.pddl": `(define (domain d) (:predicates (p)) (:action ${name} :effect (p)))`,
    "d.map": `type octile\nheight 1\nwidth 2\nmap\n..\nmark ${name} 1 0\n`,
  };
  const { page } = await openEditor(t, browser, { files });
  for (const path of Object.keys(files)) {
    await openInEditor(page, path);
    await page.locator(".edit-picture").getByText(name).filter({ visible: true }).first().waitFor();
    assert.equal(await page.locator("img").count(), 0, path);
  }
});

test("an error is listed before the warnings above it", async (t) => {
  const files = { "a.lap": "((DC life (drives\n((__a Jump))\n((__b Jump))\n((c Jumpp)))))\n" };
  const { page } = await openEditor(t, browser, { files, open: "a.lap" });
  await untilText(page, /Jumpp/);
  const severities = await region(page, "Problems").locator(".tag").allTextContents();
  assert.deepEqual(severities, ["error", "warning", "warning", "warning"]);
  await page.keyboard.press("F8");
  await page.getByRole("treeitem", { name: /^action Jumpp/, selected: true }).waitFor();
});

test("a problem can be chosen whatever blanks its name has", async (t) => {
  const problem = "(define (problem p) (:domain d) (:init) (:goal (p)))";
  const files = {
    "d.pddl": "(define (domain d) (:predicates (p)))",
    "a.pddl": problem,
    "b  c.pddl": problem,
  };
  const { page } = await openEditor(t, browser, { files, open: "d.pddl" });
  const choice = page.getByLabel("Problem to solve");
  assert.deepEqual(await choice.selectOption({ index: 1 }), ["b  c.pddl"]);
});
