// A person in a match: playing a character, and giving orders.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { call, launchBrowser, screenshot, untilNotice } from "./harness.mjs";
import { button, openMatch, region, untilFrame } from "./viewer.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const ROOM = `type octile\nheight 12\nwidth 24\nmap\n${`${".".repeat(24)}\n`.repeat(12)}`;
const IDLE = "((DC life (drives ((rest StopShooting)))))\n";

test("a person takes a character over, and the replay holds what they did", async (t) => {
  const setup = { game: "deathmatch", map: "room.map", teams: ["idle.lap", "idle.lap"] };
  const { page } = await openMatch(t, browser, setup, 1, {
    files: { "room.map": ROOM, "idle.lap": IDLE },
  });
  const [{ place, ammo }] = (await call(page, "frame")).bodies;
  await button(page, "Take over").click();
  await page.getByText("Next weapon").waitFor();

  const [key, way] = place[0] < 12 ? ["d", 1] : ["a", -1];
  await page.keyboard.down(key);
  await untilFrame(page, ({ bodies }) => way * (bodies[0].place[0] - place[0]) > 1);
  await page.keyboard.up(key);
  await page.keyboard.down("ArrowUp");
  await untilFrame(page, ({ bodies }) => Math.sin(bodies[0].heading) < -0.999);
  await page.keyboard.up("ArrowUp");

  const label = await page.locator(".body-label.selected").boundingBox();
  await page.mouse.move(label.x, 700);
  await page.mouse.down();
  await untilFrame(page, ({ bodies }) => bodies[0].ammo < ammo && Math.sin(bodies[0].heading) > 0);
  await screenshot(page, "steering");
  await page.mouse.up();
  await page.keyboard.press("t");
  await button(page, "Take over").waitFor();
  await call(page, "pause");

  const last = await call(page, "frame");
  assert.equal(last.bodies[0].played, false);
  await call(page, "save", { path: "mine.replay" });
  await call(page, "open", { path: "mine.replay" });
  const [replayed] = (await call(page, "frame", { step: last.step })).bodies;
  assert.equal(replayed.ammo, last.bodies[0].ammo);
  // A replay rounds places.
  assert.ok(Math.abs(replayed.place[0] - last.bodies[0].place[0]) < 0.02);
  assert.equal((await call(page, "frame", { step: 2 })).bodies[0].played, true);
  await button(page, "Take over").waitFor({ state: "detached" });
});

test("a body that is left for another stops running", async (t) => {
  const setup = { game: "stealth", teams: ["default", "still"] };
  const { page } = await openMatch(t, browser, setup, 1);
  await page.evaluate(() => {
    const { send } = WebSocket.prototype;
    window.inputs = [];
    WebSocket.prototype.send = function (text) {
      const { method, params } = JSON.parse(text);
      if (method === "input") window.inputs.push(params.text);
      send.call(this, text);
    };
  });
  await page.keyboard.press("t");
  await page.getByText("Next weapon").waitFor();
  await page.keyboard.down("s");
  await page.keyboard.down("s");
  await page.keyboard.press(".");
  await page.waitForFunction(() => window.inputs.length >= 4);
  assert.deepEqual(await page.evaluate("window.inputs"), [
    "control 1",
    "move 1 90",
    "aim 1 90",
    "move 1 none",
  ]);
});

test("a click switches a building off, and the keyboard gives an order", async (t) => {
  const { page } = await openMatch(t, browser, { game: "workers", teams: ["default:2"] }, 1);
  await button(page, "cottage (not built)").waitFor();
  const shop = await button(page, "shop").boundingBox();
  await page.mouse.click(shop.x + shop.width / 2, shop.y - 20);
  await page.getByRole("menu", { name: "shop" }).waitFor();
  await screenshot(page, "orders");
  await page.getByRole("menuitem", { name: "Switch off" }).click();
  await untilNotice(page, "as soon as you play on");
  await button(page, "One tick on").click();
  await button(page, "shop (off)").waitFor();

  await page.keyboard.press(".");
  await button(page, "forest").press("Enter");
  const wood = page.getByRole("menuitem", { name: "wood" });
  await wood.waitFor();
  for (let presses = 0; !(await wood.evaluate((item) => item.matches(":focus"))); presses++) {
    assert.ok(presses < 10);
    await page.keyboard.press("ArrowDown");
  }
  await page.keyboard.press("Enter");
  await untilNotice(page, "wood: as soon as");
  await call(page, "step", { count: 10 });
  await region(page, "Selected agent").getByText("(delivered wood)").waitFor();
  const { bodies } = await call(page, "frame");
  assert.deepEqual(
    bodies.map(({ purpose }) => purpose.includes("wood")),
    [false, true],
  );
});
