// Drives headless Chromium through its DevTools protocol, over a pipe. Keys and clicks enter the
// browser as a user's do. Nothing waits for a fixed time.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const PATIENCE_MS = 60000; // It only ends a test that has failed.
const KEY_CODES = { Space: 32, Escape: 27, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40 };
export const CONTROL = 2;

export async function launch() {
  const profile = mkdtempSync(join(tmpdir(), "actionctl-web-"));
  const flags = ["--headless", "--remote-debugging-pipe", `--user-data-dir=${profile}`, "--no-first-run",
    "--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update",
    "--disable-sync", "--disable-extensions", "--disable-dev-shm-usage"];
  if (process.getuid?.() === 0) flags.push("--no-sandbox"); // Chromium refuses root without it.
  const child = spawn(process.env.CHROMIUM ?? "chromium", [...flags, "about:blank"],
    { stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"] });
  const [, , log, requests, replies] = child.stdio;

  const messages = new EventEmitter();
  let logged = "", unread = "", lastId = 0, sessionId;
  log.on("data", text => (logged += text));
  requests.on("error", () => {}); // `ended` reports a browser that is gone.
  replies.on("error", () => {});
  replies.setEncoding("utf8").on("data", text => {
    const whole = (unread + text).split("\0");
    unread = whole.pop();
    for (const message of whole.map(each => JSON.parse(each))) {
      messages.emit(`${message.id ?? message.method}`, message);
    }
  });
  const exit = once(child, "close");
  const ended = exit.then(() => Promise.reject(new Error(`Chromium has ended:\n${logged}`)));
  ended.catch(() => {});

  const next = name => Promise.race([once(messages, name, { signal: AbortSignal.timeout(2 * PATIENCE_MS) }), ended]);
  async function send(method, params = {}) {
    requests.write(`${JSON.stringify({ id: ++lastId, sessionId, method, params })}\0`);
    const [{ result, error }] = await next(`${lastId}`);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  const { targetId } = await send("Target.createTarget", { url: "about:blank" });
  ({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
  for (const domain of ["Page", "Runtime", "Network"]) await send(`${domain}.enable`);
  await send("Emulation.setFocusEmulationEnabled", { enabled: true });

  const browser = {
    /// What the page has thrown, asked of the network, and asked of the user.
    exceptions: [], urls: [], dialogs: [],

    async open(path) {
      const loaded = next("Page.loadEventFired");
      await send("Page.navigate", { url: pathToFileURL(path).href });
      await loaded;
    },

    async evaluate(expression) {
      const { result, exceptionDetails } =
        await send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
      if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
      return result.value;
    },

    /// Waits for a frame after which the expression is true.
    until: expression => browser.evaluate(`new Promise((resolve, reject) => {
      const deadline = performance.now() + ${PATIENCE_MS};
      requestAnimationFrame(function check() {
        try {
          if (${expression}) return resolve();
        } catch (error) {
          return reject(error);
        }
        if (performance.now() < deadline) return requestAnimationFrame(check);
        reject(new Error("never true: " + ${JSON.stringify(expression)}));
      });
    })`),

    key(type, code, extra = {}) {
      const letter = code.startsWith("Key") ? code[3].toLowerCase() : undefined;
      const typed = code === "Space" ? " " : letter;
      return send("Input.dispatchKeyEvent", {
        type, code, key: typed ?? code, windowsVirtualKeyCode: KEY_CODES[code] ?? code.charCodeAt(3),
        text: type === "keyDown" && !extra.modifiers ? typed : undefined, ...extra,
      });
    },
    down: (code, extra) => browser.key("keyDown", code, extra),
    up: (code, extra) => browser.key("keyUp", code, extra),
    async press(code, extra) {
      await browser.down(code, extra);
      await browser.up(code, extra);
    },
    paste: text => send("Input.insertText", { text }),

    /// Clicks the middle of the element that the expression gives.
    async click(expression) {
      const { x, y } = await browser.evaluate(`(({ x, y, width, height }) =>
        ({ x: x + width / 2, y: y + height / 2 }))((${expression}).getBoundingClientRect())`);
      for (const type of ["mousePressed", "mouseReleased"]) {
        await send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1 });
      }
    },

    resize: (width, height) =>
      send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: false }),

    async screenshot(path) {
      writeFileSync(path, (await send("Page.captureScreenshot")).data, "base64");
    },

    async close() {
      requests.end(); // Chromium leaves when its pipe closes.
      await exit;
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  messages.on("Runtime.exceptionThrown", ({ params }) => browser.exceptions.push(params.exceptionDetails));
  messages.on("Network.requestWillBeSent", ({ params }) => browser.urls.push(params.request.url));
  messages.on("Page.javascriptDialogOpening", ({ params }) => {
    browser.dialogs.push(params.type);
    send("Page.handleJavaScriptDialog", { accept: true });
  });
  return browser;
}
