// Starts the real `wits studio` in a temporary folder, and opens it in Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const program = resolve(process.env.WITS ?? join(root, "build/wits"));

function findChromium() {
  // The shell needs half the processor time, since it builds no window for each test.
  const found = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
  assert.ok(found, "Chromium is not on the PATH; 'scripts/setup.sh browser' installs it.");
  return found;
}

/** Launching is slow, so a test file does it once, and closes it after its last test. */
export function launchBrowser() {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? findChromium() });
}

/** A folder with `files` in it, by path, which goes when the test `t` ends. */
export function makeFolder(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "wits-studio-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** Runs the command line in `folder`, and gives what it printed. */
export function wits(folder, ...words) {
  return execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

/** Starts a program that prints a studio's address, and ends it with the test `t`. */
export async function startServer(t, command, words) {
  const server = spawn(command, words, { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(server, "exit");
  const stop = async () => {
    server.kill();
    await ended;
  };
  t.after(stop);
  const abandon = () => server.kill();
  process.once("exit", abandon);
  ended.then(() => process.off("exit", abandon));
  for await (const line of createInterface({ input: server.stdout })) {
    return { url: line.match(/http:[^\s"]+/)[0], stop };
  }
  throw new Error(`${command} ended without printing its address.`);
}

export function startStudio(t, folder) {
  return startServer(t, program, ["studio", folder, "--port", "0", "--json"]);
}

/** Makes a request of the studio that `page` shows, over a socket of its own. */
export function call(page, method, params = {}) {
  return page.evaluate(
    (request) =>
      new Promise((resolve, reject) => {
        const socket = new WebSocket(new URL("socket", location.href).href.replace("http", "ws"));
        socket.onopen = () => socket.send(JSON.stringify(request));
        socket.onerror = () => reject(new Error("The studio refused the socket."));
        socket.onmessage = ({ data }) => {
          const { id, result, error } = JSON.parse(data);
          if (id !== request.id) return;
          socket.close();
          if (error) reject(new Error(data));
          else resolve(result);
        };
      }),
    { id: 1, method, params },
  );
}

/** Keeps back the page's requests of one method, as a slow machine would, until `release`. */
export async function holdRequests(page, method) {
  const held = await page.evaluateHandle((wanted) => {
    const { send } = WebSocket.prototype;
    const sendings = [];
    WebSocket.prototype.send = function (request) {
      if (JSON.parse(request).method === wanted) sendings.push(() => send.call(this, request));
      else send.call(this, request);
    };
    return { send, sendings };
  }, method);
  return {
    untilAsked: () => page.waitForFunction(({ sendings }) => sendings.length > 0, held),
    release: () =>
      held.evaluate(({ send, sendings }) => {
        WebSocket.prototype.send = send;
        for (const sending of sendings) sending();
      }),
  };
}

function withoutWebGl() {
  const getContext = HTMLCanvasElement.prototype.getContext;
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
  };
}

// News fades after some seconds, which a slow machine could miss.
function keepNotices() {
  window.notices = new Set();
  new MutationObserver(() => {
    for (const notice of document.getElementsByClassName("notice")) {
      window.notices.add(notice.textContent);
    }
  }).observe(document, { childList: true, subtree: true });
}

/** Waits until a notice with `words` in it has been shown, even if it has gone again. */
export function untilNotice(page, words) {
  return page.waitForFunction((it) => [...window.notices].some((text) => text.includes(it)), words);
}

// Tries a newer bundle on a program that was linked earlier.
async function serveRebuiltPage(page, folder) {
  for (const name of ["studio.js", "studio.css"]) {
    await page.route(`**/${name}`, (route) => route.fulfill({ path: join(folder, name) }));
  }
}

/**
 * Opens `url` at laptop size. WebGL is off unless asked for, since it is slow in software. The test
 * fails if the page throws, logs an error or asks anything of another address.
 */
export async function openPage(t, browser, url, { webgl = false, theme = "light" } = {}) {
  const context = await browser.newContext({
    viewport: { width: 1366, height: 768 },
    colorScheme: theme,
  });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    const isFault = message.type() === "error" && !message.text().startsWith("WebSocket");
    if (isFault) faults.push(message.text());
  });
  page.on("request", (request) => {
    const asked = new URL(request.url());
    if (/^http/.test(asked.protocol) && asked.host !== new URL(url).host) faults.push(asked.href);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (process.env.WITS_PAGE) await serveRebuiltPage(page, process.env.WITS_PAGE);
  await page.addInitScript(keepNotices);
  if (!webgl) await page.addInitScript(withoutWebGl);
  page.setDefaultTimeout(Number(process.env.WITS_TEST_TIMEOUT ?? 60_000));
  await page.goto(url);
  return page;
}

/** All of the above: a studio on a new folder of `options.files`, and a page that shows it. */
export async function openStudio(t, browser, options = {}) {
  const folder = options.folder ?? makeFolder(t, options.files);
  const { url, stop } = await startStudio(t, folder);
  return { page: await openPage(t, browser, url, options), folder, url, stop };
}

/** Saves NAME-light.png and NAME-dark.png in the folder WITS_SCREENSHOTS, if that is set. */
export async function screenshot(page, name) {
  const folder = process.env.WITS_SCREENSHOTS;
  if (!folder) return;
  for (const theme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme: theme });
    await page.locator(`html[data-theme=${theme}]`).waitFor();
    await page.screenshot({ path: join(folder, `${name}-${theme}.png`) });
  }
}
