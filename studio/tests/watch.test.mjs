// Starting, watching and scrubbing matches.
import assert from "node:assert/strict";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { call, launchBrowser, openStudio, screenshot, wits } from "./harness.mjs";
import {
  button,
  colourAt,
  coloursSeen,
  openMatch,
  region,
  shownStep,
  timeline,
  untilStep,
} from "./viewer.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const DUEL = { game: "deathmatch", teams: ["default:2", "hard:2"] };

test("a match from the form ends with the command line's result, and is saved", async (t) => {
  const { page, folder } = await openStudio(t, browser);
  await screenshot(page, "home");
  await page.getByLabel("Map").selectOption("crypt");
  await page.getByLabel("Team 2", { exact: true }).selectOption("easy");
  await page.getByLabel("Size of team 2").fill("2");
  await page.getByLabel("Seed").fill("7");
  await page.getByLabel("Minutes").fill("0.5");
  await button(page, "Start the match").click();
  await page.getByLabel("Speed").selectOption("64");

  const words = "match deathmatch default easy:2 --map crypt --seed 7 --minutes 0.5 --json";
  const { winner, teams } = JSON.parse(wits(folder, ...words.split(" ")));
  const results = region(page, "Statistics");
  assert.equal(await results.getByRole("heading").innerText(), `${teams[winner].name} wins`);
  const { name, score, kills, deaths, shots } = teams[1].agents[1];
  const cells = await results.getByRole("row", { name }).getByRole("cell").allInnerTexts();
  assert.deepEqual(cells.slice(0, 4).map(Number), [score, kills, deaths, shots]);
  await screenshot(page, "results");

  for (const again of [false, true]) {
    await button(page, "Save").click();
    await page.keyboard.press("Enter");
    if (again) await button(page, "Replace it").click();
    await page.getByRole("dialog").waitFor({ state: "detached" });
  }
  assert.ok(existsSync(join(folder, "deathmatch-7.replay")));
  await button(page, "Open").click();
  await page.getByRole("button", { name: "deathmatch-7.replay" }).click();
  await page.getByText("Replay", { exact: true }).waitFor();
  assert.equal(await timeline(page).getAttribute("aria-valuemax"), "900");
});

test("one click in an empty folder copies an example there and plays it", async (t) => {
  const { page, folder } = await openStudio(t, browser);
  await region(page, "Examples").getByRole("button").first().click();
  await page.getByText("Live", { exact: true }).waitFor();
  assert.ok(readdirSync(folder, { recursive: true }).some((path) => path.endsWith(".lap")));
});

test("a broken brain gets a located error, and the form keeps what was chosen", async (t) => {
  const files = { "bad.lap": "((DC life (drives\n  ((wander RunRandomy)))))\n" };
  const { page } = await openStudio(t, browser, { files });
  await page.getByLabel("Team 1", { exact: true }).selectOption("bad.lap");
  await page.getByLabel("Seed").fill("42");
  await button(page, "Start the match").click();
  const [cause, line, caret] = (await page.getByRole("alert").innerText()).split("\n");
  assert.match(cause, /^bad\.lap:2:12: error: .*RunRandomly/);
  assert.equal(caret.indexOf("^"), line.indexOf("RunRandomy"));
  assert.equal(await page.getByLabel("Seed").inputValue(), "42");
});

test("a bad save is reported where it is wrong, until a good one follows", async (t) => {
  const plan = (action) => `((DC life (drives\n  ((only ${action})))))\n`;
  const setup = { game: "deathmatch", teams: ["bot.lap", "easy"] };
  const files = { "bot.lap": plan("RunRandomly") };
  const { page, folder } = await openMatch(t, browser, setup, 5, { files });
  writeFileSync(join(folder, "bot.lap"), plan("Jmp"));
  await page.locator(".notice.error").getByText("bot.lap:2:10").waitFor();
  await screenshot(page, "bad-save");
  writeFileSync(join(folder, "bot.lap"), plan("StopShooting"));
  await page.locator(".notice.error").first().waitFor({ state: "detached" });
  await button(page, "One tick on").click();
  await region(page, "Selected agent").getByText("StopShooting").waitFor();
});

test("without WebGL the view is from above, and it scrubs both ways", async (t) => {
  const { page } = await openMatch(t, browser, DUEL, 600);
  assert.ok(await button(page, "Orbit").isDisabled());
  await page.getByText("This browser offers no 3D.").waitFor();

  // The track has room for 900 steps.
  const box = await timeline(page).boundingBox();
  const dragTo = (step, down = 25) =>
    page.mouse.move(box.x + (box.width * step) / 900, box.y + down);
  await dragTo(590);
  await page.mouse.down();
  for (const step of [30, 450, 60]) {
    await dragTo(step);
    await untilStep(page, step);
    const { bodies, scores } = await call(page, "frame", { step });
    assert.equal(await colourAt(page, bodies[3].place), "#ec7a08");
    assert.deepEqual(
      (await page.locator(".team-heading .score").allInnerTexts()).map(Number),
      scores,
    );
  }
  await page.mouse.up();
  await button(page, "One tick back").click();
  await untilStep(page, 59);

  const kill = (await call(page, "events")).events.find(({ marked }) => marked);
  assert.equal(await region(page, "Events").getByText(kill.text).count(), 0);
  await dragTo(kill.step + 3);
  await page.mouse.down();
  await page.mouse.up();
  await untilStep(page, kill.step + 3);
  await dragTo(kill.step + 3, 10);
  await page.locator(".track-tip").getByText(kill.text).waitFor();
  await page.mouse.down();
  await untilStep(page, kill.step);
  await page.mouse.up();
  await region(page, "Events").getByText(kill.text).waitFor();
  await button(page, "Back to live").click();
  await untilStep(page, 600);
});

test("the selected agent's overlays follow the frame, and the console works them", async (t) => {
  const { page } = await openMatch(t, browser, { game: "ctf", teams: ["default", "hard"] }, 500);
  const { bodies } = await call(page, "frame");
  assert.ok(bodies[0].sees.length > 0);
  assert.equal(await page.locator(".layer .sees").count(), bodies[0].sees.length);
  assert.equal(await page.locator(".task").innerText(), bodies[0].action);
  assert.equal(await page.locator(".route").count(), 1);
  await page.locator(".thing-label", { hasText: "allied base" }).waitFor();
  await button(page, "Overlays").click();
  await page.getByLabel("Route").uncheck();
  await page.locator(".route").waitFor({ state: "detached" });

  await button(page, "Console").click();
  await page.getByText("task_text").waitFor();
  await page.keyboard.type("sel");
  await page.keyboard.press("Tab");
  await page.keyboard.type("4\n");
  await region(page, "Selected agent").getByText(bodies[3].name).waitFor();
  await page.keyboard.type("task_text\nselct\n");
  await page.locator(".task").waitFor({ state: "detached" });
  assert.match(await page.locator(".transcript .error").innerText(), /selct/);
  await screenshot(page, "console");
  await page.keyboard.type("map village\n");
  await page.getByRole("heading", { name: "ctf on village, seed 1" }).waitFor();
});

test("every game is drawn in 3D, and only when something changes", async (t) => {
  const { page } = await openStudio(t, browser, { webgl: true });
  // Drawing in software costs by the pixel.
  if (!process.env.WITS_SCREENSHOTS) await page.setViewportSize({ width: 900, height: 420 });
  await page.evaluate(() => {
    const { clear } = WebGL2RenderingContext.prototype;
    window.paints = 0;
    WebGL2RenderingContext.prototype.clear = function (...parts) {
      window.paints++;
      clear.apply(this, parts);
    };
  });
  const paintsAfter = async (change) => {
    await page.evaluate("window.paints = 0");
    await change();
    await page.evaluate(async () => {
      for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    });
    return page.evaluate("window.paints");
  };
  for (const [index, game] of ["deathmatch", "ctf", "workers", "stealth"].entries()) {
    const paints = await paintsAfter(async () => {
      await call(page, "start", { game, teams: ["default:2", "default:2"] });
      await call(page, "step", { count: 60 + index });
      await untilStep(page, 60 + index);
    });
    assert.ok(paints > 0, game);
    await screenshot(page, game);
  }
  // The last match may still be settling in.
  for (let tries = 0; (await paintsAfter(() => {})) > 0; tries++) assert.ok(tries < 20);
  assert.equal(await paintsAfter(() => page.mouse.move(300, 200)), 0);
  assert.equal(await paintsAfter(() => button(page, "Follow").click()), 1);
  const stage = await region(page, "World").boundingBox();
  const label = await page.locator(".body-label.selected").boundingBox();
  assert.ok(Math.abs(label.x + label.width / 2 - stage.width / 2) <= 1);
});

test("teams look different with each kind of colour blindness", async (t) => {
  const { page } = await openMatch(
    t,
    browser,
    { game: "deathmatch", teams: Array(8).fill("easy") },
    1,
  );
  const session = await page.context().newCDPSession(page);
  for (const type of ["protanopia", "deuteranopia", "tritanopia"]) {
    await session.send("Emulation.setEmulatedVisionDeficiency", { type });
    const colours = await coloursSeen(page, page.locator(".agent-row .team-badge"));
    assert.equal(colours.length, 8);
    for (const [b, second] of colours.entries()) {
      // Colour alone parts the first four, and those of one shape.
      for (const a of [0, 1, 2].filter((a) => a < b && (b < 4 || b - a === 5))) {
        const gap = Math.hypot(...second.map((part, i) => part - colours[a][i]));
        assert.ok(gap > 50, `${type}: teams ${a + 1} and ${b + 1} are ${gap} apart`);
      }
    }
  }
});

test("a match is set up, stepped and read by keyboard alone", async (t) => {
  const { page } = await openStudio(t, browser);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const seed = page.getByLabel("Seed");
  await seed.waitFor();
  for (let tabs = 0; !(await seed.evaluate((input) => input.matches(":focus"))); tabs++) {
    assert.ok(tabs < 40);
    await press("Tab");
  }
  await press("3", "Enter");
  await page.getByRole("heading", { name: "seed 3" }).waitFor();
  await button(page, "Pause").waitFor();
  await press("Space");
  await button(page, "Play").waitFor();
  await press("Home");
  await untilStep(page, 0);
  await press("Shift+ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft");
  await untilStep(page, 31);
  await press(".");
  await region(page, "Selected agent").getByText("default-2").waitFor();
  await press("?");
  await page.getByRole("dialog").getByText("Step one tick").waitFor();
  await screenshot(page, "keys");
  await press("ArrowRight", "Escape", "m");
  await page.getByRole("button", { name: "Debug", pressed: true }).waitFor();
  assert.equal(await shownStep(page), 31);
  await screenshot(page, "debug");
});

test("Space plays after a click, and a lost connection is said plainly", async (t) => {
  const { page, stop } = await openMatch(t, browser, DUEL, 5);
  await button(page, "Overlays").click();
  await page.keyboard.press("Space");
  await button(page, "Pause").waitFor();
  assert.equal(await button(page, "Overlays").getAttribute("aria-pressed"), "true");
  await stop();
  assert.match(await page.getByRole("alert").innerText(), /connection to wits studio is lost/);
  assert.equal(await page.locator(".play-status").innerText(), "Disconnected");
  await screenshot(page, "lost");
});
