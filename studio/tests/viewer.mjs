// What the tests of the Watch workspace share.
import { call, openStudio } from "./harness.mjs";

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const timeline = (page) => page.getByRole("slider", { name: "Timeline" });

export const shownStep = async (page) => Number(await timeline(page).getAttribute("aria-valuenow"));
export const untilStep = (page, step) => page.locator(`.track[aria-valuenow="${step}"]`).waitFor();

/** Opens a studio with a match that is paused after `steps`. */
export async function openMatch(t, browser, setup, steps, options) {
  const studio = await openStudio(t, browser, options);
  await call(studio.page, "start", setup);
  await call(studio.page, "step", { count: steps });
  await untilStep(studio.page, steps);
  return studio;
}

/** Asks for the frame that is shown until `holds` is true of it, and gives that frame. */
export async function untilFrame(page, holds) {
  for (let tries = 0; tries < 600; tries++) {
    const frame = await call(page, "frame");
    if (holds(frame)) return frame;
    await page.waitForTimeout(50);
  }
  throw new Error(`No frame came for which ${holds}`);
}

/** The colour at the middle of each element as it is on the screen, as red, green and blue. */
export async function coloursSeen(page, elements) {
  const picture = (await page.screenshot()).toString("base64");
  return elements.evaluateAll(async (all, png) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
    await image.decode();
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    return all.map((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [...pen.getImageData(x + width / 2, y + height / 2, 1, 1).data.slice(0, 3)];
    });
  }, picture);
}

/** The colour of the top-down view at a place, as "#rrggbb", when the whole map shows. */
export async function colourAt(page, [x, y]) {
  const { scene } = await call(page, "subject");
  return page.locator(".world canvas").evaluate(
    (canvas, [across, down]) => {
      const { width, height } = canvas;
      const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
      const isMap = (column, row) => data[4 * (row * width + column) + 3] > 0;
      const columns = [...Array(width).keys()].filter((column) => isMap(column, height >> 1));
      const rows = [...Array(height).keys()].filter((row) => isMap(width >> 1, row));
      const pixel =
        rows[Math.floor(down * rows.length)] * width + columns[Math.floor(across * columns.length)];
      const parts = [...data.slice(4 * pixel, 4 * pixel + 3)];
      return `#${parts.map((part) => part.toString(16).padStart(2, "0")).join("")}`;
    },
    [x / scene.width, y / scene.height],
  );
}
