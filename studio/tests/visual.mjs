// What the tests of the visual editors share: a user's hands.
import { newFile, openEditor } from "./editor.mjs";
import { button, region } from "./viewer.mjs";

export const visual = (page) => region(page, "Visual editor");
export const sheet = (page) => visual(page).getByRole("tree");
export const status = (page) => visual(page).getByRole("status");
export const part = (page, name) => sheet(page).getByRole("treeitem", { name, exact: true });
export const wire = (page, name) => sheet(page).locator(`g[aria-label="${name}"]`);
export const heading = (box) => box.locator("> .graph-title");

/** The names of the boxes, rows and labels, in the order in which they are drawn. */
export async function drawn(page, selector = "[role=treeitem]") {
  await settled(page);
  return sheet(page)
    .locator(selector)
    .evaluateAll((elements) => elements.map((it) => it.getAttribute("aria-label")));
}

/** Waits until the edits are made and laid out. */
export async function settled(page) {
  const isIdle = async () => {
    await new Promise((resolve) => requestAnimationFrame(resolve));
    return (
      document.querySelector(".graph-sheet") &&
      !document.querySelector(".visual[aria-busy=true], .visual [aria-busy=true]")
    );
  };
  while (!(await page.evaluate(isIdle)));
}

export async function openVisual(t, browser, options) {
  const studio = await openEditor(t, browser, options);
  await studio.page.emulateMedia({ reducedMotion: "reduce" });
  if (options.blank) await newFile(studio.page, ...options.blank);
  await sheet(studio.page).waitFor();
  await settled(studio.page);
  return studio;
}

export async function entry(page, name) {
  const found = button(region(page, "Palette"), name);
  await found.scrollIntoViewIfNeeded();
  return found;
}

async function pointAt(page, locator, [across, down] = [0.5, 0.5], steps = 1) {
  const box = await locator.boundingBox();
  await page.mouse.move(box.x + box.width * across, box.y + box.height * down, { steps });
}

/** Leaves the button down. `at` is a share of the target's width and height. */
export async function hold(page, from, to, at) {
  await pointAt(page, from);
  await page.mouse.down();
  await pointAt(page, to, at, 2);
}

export async function drag(page, from, to, at) {
  await hold(page, from, to, at);
  await page.mouse.up();
  await settled(page);
}

/** Types into the open form, by its fields' labels, and presses its button. */
export async function fillIn(page, values, verb = "Apply") {
  const form = page.getByRole("dialog");
  for (const [label, value] of Object.entries(values)) {
    await form.getByLabel(label, { exact: true }).fill(value);
  }
  await button(form, verb).click();
  await form.waitFor({ state: "detached" });
  await settled(page);
}

export async function addToSheet(page, kind, values) {
  await drag(page, await entry(page, kind), sheet(page), [0.97, 0.03]);
  await fillIn(page, values, "Add");
}

export async function connect(page, from, to) {
  await pointAt(page, from);
  await drag(page, from.locator("> [data-handle]"), to);
}

export async function choose(page, target, command) {
  await target.click({ button: "right" });
  await page.getByRole("menuitem", { name: command, exact: true }).click();
  await settled(page);
}
