// The page that `wits view -o` writes, and users' text in both kinds of page.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser, makeFolder, openPage, screenshot, wits } from "./harness.mjs";
import { button, openMatch, region, shownStep, untilStep } from "./viewer.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const NAME = "<img src=x onerror=alert(1)>";
const WORDS = "</script><!--<img src=x onerror=alert(2)>&amp;";
const HOSTILE = { [`${NAME}.lap`]: `((DC life (drives ((talk Say("${WORDS}"))))))\n` };

/** Records a match in `folder` and exports it. Gives its result and the page's path. */
function exportMatch(folder, ...words) {
  const result = JSON.parse(wits(folder, "match", ...words, "--record", "m.replay", "--json"));
  wits(folder, "view", "m.replay", "-o", "m.html");
  return { result, path: join(folder, "m.html") };
}

async function assertOnlyText(page) {
  assert.equal(await page.locator(".agent-name").first().textContent(), NAME);
  assert.equal(await page.locator(".selected .name-tag").textContent(), NAME);
  assert.equal(await page.locator(".selected .speech-bubble").textContent(), WORDS);
  assert.equal(await page.locator(".feed-text").first().textContent(), `${NAME}: ${WORDS}`);
  await page.keyboard.press("r");
  await region(page, "Statistics").getByText(NAME).waitFor();
  await page.keyboard.press("r");
  assert.equal(await page.locator("img").count(), 0);
}

test("an exported page plays and scrubs from the disk", async (t) => {
  const folder = makeFolder(t);
  const { result, path } = exportMatch(
    folder,
    "deathmatch",
    "default:2",
    "hard:2",
    "--minutes",
    "0.5",
  );
  const page = await openPage(t, browser, pathToFileURL(path).href);
  await untilStep(page, 0);
  assert.equal(await button(page, "New match").count(), 0);

  await page.keyboard.press("End");
  await untilStep(page, result.steps);
  const verdict = region(page, "Statistics").getByRole("heading");
  assert.equal(await verdict.innerText(), `${result.teams[result.winner].name} wins`);
  await screenshot(page, "exported");

  await page.keyboard.press("Shift+ArrowLeft");
  await untilStep(page, result.steps - 30);
  const seconds = String((await shownStep(page)) / 30);
  const { bodies } = JSON.parse(wits(folder, "view", "m.replay", "--at", seconds, "--json"));
  const scores = await page.locator(".agent-row .score").allInnerTexts();
  assert.deepEqual(
    scores.map(Number),
    bodies.map(({ score }) => score),
  );
  assert.ok(
    (await region(page, "Selected agent").innerText()).includes(
      `${bodies[0].holding}, ${bodies[0].ammo} ammo`,
    ),
  );

  await button(page, "Play").click();
  await button(page, "Watch again").click();
  await verdict.waitFor({ state: "detached" });
  await button(page, "Pause").click();
  assert.ok((await shownStep(page)) < result.steps - 30);

  await button(page, "Keys").click();
  await button(page, "Licences").click();
  assert.match(await page.getByLabel("Licences").inputValue(), /Eclipse Public License/);
});

test("an exported page that is damaged says so", async (t) => {
  const { path } = exportMatch(makeFolder(t), "stealth", "default", "--minutes", "0.02");
  const whole = readFileSync(path, "utf8");
  for (const part of ["index", "frame/0"]) {
    writeFileSync(path, whole.replace(new RegExp(`(data-part="${part}">).{8}`), "$1AAAAAAAA"));
    const page = await openPage(t, browser, pathToFileURL(path).href);
    await page.getByText(`This page is damaged: its part '${part}'`).waitFor();
  }
});

test("hostile names and speech stay text, served or exported", async (t) => {
  const teams = [`${NAME}.lap`, "easy"];
  const studio = await openMatch(t, browser, { game: "deathmatch", teams }, 2, { files: HOSTILE });
  await assertOnlyText(studio.page);
  await screenshot(studio.page, "hostile");

  const { path } = exportMatch(studio.folder, "deathmatch", ...teams, "--minutes", "0.05");
  const page = await openPage(t, browser, pathToFileURL(path).href);
  await untilStep(page, 0);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await untilStep(page, 2);
  await assertOnlyText(page);
});
