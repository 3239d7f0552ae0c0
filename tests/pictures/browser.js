// Drives headless Chromium through its DevTools pipe.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { skipAll } from "../support/skip.js";

/** Skips the whole program if there is no browser. */
export function needChromium() {
  const paths = ["chromium", "google-chrome"].flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? paths.find(existsSync);
  return found ?? skipAll("Chromium is absent; install it, or name it in CHROMIUM");
}

const FLAGS = [
  "--headless",
  "--remote-debugging-pipe",
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--force-color-profile=srgb",
  "--no-first-run",
  "--disable-quic",
  "--disable-sync",
  "--disable-background-networking",
  "--disable-component-update",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

const KEY_CODES = { Tab: 9, End: 35, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40 };

export class Browser {
  /** Errors on the console, and uncaught exceptions, since the page was opened. */
  problems = [];
  requests = [];
  #waiting = new Map();
  #lastId = 0;
  #session;
  #onLoad;

  static async start(path, flags = []) {
    const browser = new Browser(path, flags);
    const { targetId } = await browser.send("Target.createTarget", { url: "about:blank" });
    const attached = await browser.send("Target.attachToTarget", { targetId, flatten: true });
    browser.#session = attached.sessionId;
    for (const domain of ["Page", "Runtime", "Log", "Network"])
      await browser.send(`${domain}.enable`);
    return browser;
  }

  constructor(path, flags) {
    this.profile = mkdtempSync(join(tmpdir(), "overlap2d-chromium-"));
    const stdio = ["ignore", "ignore", "ignore", "pipe", "pipe"];
    this.child = spawn(path, [...FLAGS, ...flags, `--user-data-dir=${this.profile}`], { stdio });
    let unread = "";
    this.child.stdio[4].setEncoding("utf8").on("data", (text) => {
      const messages = (unread + text).split("\0");
      unread = messages.pop();
      for (const message of messages) this.#receive(JSON.parse(message));
    });
    this.exited = once(this.child, "exit").then(() => {
      for (const settle of this.#waiting.values()) settle({ error: { message: "Chromium quit" } });
    });
  }

  #receive({ id, method, params, ...answer }) {
    this.#waiting.get(id)?.(answer);
    this.#waiting.delete(id);
    if (method === "Page.loadEventFired") this.#onLoad?.();
    if (method === "Network.requestWillBeSent") this.requests.push(params.request.url);
    const logged = method === "Log.entryAdded" ? params.entry : {};
    if (
      method === "Runtime.exceptionThrown" ||
      method === "Runtime.consoleAPICalled" ||
      logged.level === "error" ||
      /INVALID_/.test(logged.text) // WebGL's errors are only warnings
    ) {
      this.problems.push(JSON.stringify(params));
    }
  }

  send(method, params = {}) {
    const id = ++this.#lastId;
    this.child.stdio[3].write(
      `${JSON.stringify({ id, method, params, sessionId: this.#session })}\0`,
    );
    return new Promise((resolve, reject) =>
      this.#waiting.set(id, ({ result, error }) =>
        error ? reject(new Error(`${method}: ${error.message}`)) : resolve(result),
      ),
    );
  }

  /** Opens a file, or an http: address, afresh. */
  async open(
    page,
    { width = 1280, height = 720, dark = false, motion = false, touch = false, hash = "" } = {},
  ) {
    const screen = { width, height, deviceScaleFactor: 1, mobile: touch };
    await this.send("Emulation.setDeviceMetricsOverride", screen);
    await this.send("Emulation.setTouchEmulationEnabled", { enabled: touch });
    const features = [
      { name: "prefers-color-scheme", value: dark ? "dark" : "light" },
      { name: "prefers-reduced-motion", value: motion ? "no-preference" : "reduce" },
    ];
    await this.send("Emulation.setEmulatedMedia", { features });
    const served = page.startsWith("http:");
    if (served || hash) await this.#load("about:blank"); // a new fragment alone would load nothing
    this.problems = [];
    this.requests = [];
    await this.#load(served ? page : pathToFileURL(page).href + hash);
    await this.settle();
  }

  async #load(url) {
    const loaded = new Promise((resolve) => (this.#onLoad = resolve));
    await this.send("Page.navigate", { url });
    await loaded;
  }

  /** Calls a function in the page. */
  async run(task, ...values) {
    const expression = `(${task})(...${JSON.stringify(values)})`;
    const options = { expression, awaitPromise: true, returnByValue: true };
    const { result, exceptionDetails } = await this.send("Runtime.evaluate", options);
    if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
    return result.value;
  }

  settle() {
    return this.run(async () => {
      do await new Promise(requestAnimationFrame);
      while (document.querySelector('[aria-busy="true"]'));
    });
  }

  texts(selector) {
    return this.run(
      (all) => [...document.querySelectorAll(all)].map((e) => e.textContent),
      selector,
    );
  }

  boxOf(selector) {
    return this.run(
      (one) => document.querySelector(one).getBoundingClientRect().toJSON(),
      selector,
    );
  }

  async middleOf(selector) {
    const box = await this.boxOf(selector);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  /** Presses at the first point, from the element's middle, and lets go at the last. */
  async click(selector, from = [0, 0], to = from) {
    const { x, y } = await this.middleOf(selector);
    await this.drag(...[from, to].map(([right, down]) => ({ x: x + right, y: y + down })));
  }

  /** With the mouse, through points of the window. */
  async drag(...points) {
    const send = (type, at) =>
      this.send("Input.dispatchMouseEvent", { type, ...at, button: "left", clickCount: 1 });
    await send("mousePressed", points[0]);
    for (const at of points.slice(1)) await send("mouseMoved", at);
    await send("mouseReleased", points.at(-1));
    await this.settle();
  }

  /** Each stage is a point of the window for every finger. */
  async touch(...stages) {
    for (const [i, fingers] of [...stages, []].entries()) {
      const type = i === 0 ? "touchStart" : fingers.length ? "touchMove" : "touchEnd";
      const touchPoints = fingers.map((at, id) => ({ ...at, id }));
      await this.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await this.settle();
  }

  async press(key, { shift = false } = {}) {
    const event = { key, windowsVirtualKeyCode: KEY_CODES[key], modifiers: shift ? 8 : 0 };
    for (const type of ["keyDown", "keyUp"]) {
      await this.send("Input.dispatchKeyEvent", { type, ...event });
    }
    await this.settle();
  }

  /** A PNG, in base64. */
  async screenshot() {
    return (await this.send("Page.captureScreenshot")).data;
  }

  /** The red, green and blue on the screen at each point, given from the element's middle. */
  async coloursAt(selector, ...points) {
    const read = async (png, box, points) => {
      const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
      const image = await createImageBitmap(new Blob([bytes]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d", {
        willReadFrequently: true,
      });
      pen.drawImage(image, 0, 0);
      const [left, top] = [box.x + box.width / 2, box.y + box.height / 2];
      return points.map(([x, y]) => [
        ...pen.getImageData(left + x, top + y, 1, 1).data.slice(0, 3),
      ]);
    };
    return this.run(read, await this.screenshot(), await this.boxOf(selector), points);
  }

  async close() {
    this.#session = undefined;
    await this.send("Browser.close").catch(() => {});
    await this.exited;
    rmSync(this.profile, { recursive: true, force: true, maxRetries: 10 });
  }
}
