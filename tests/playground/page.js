// What the tests of both tabs do with the page.
export const PHONE = { width: 360, height: 740, touch: true };

export class Page {
  server;
  browser;

  open(hash, options) {
    return this.browser.open(`${this.server.url}site/${hash}`, {
      width: 900,
      height: 680,
      ...options,
    });
  }

  /** As when a link is pasted into a page that is already open. */
  async go(hash) {
    await this.browser.run(async (hash) => {
      if (location.hash === hash) return;
      const changed = new Promise((resolve) => addEventListener("hashchange", resolve));
      location.hash = hash;
      await changed;
    }, hash);
    await this.browser.settle();
  }

  hash() {
    return this.browser.run(() => location.hash);
  }

  async field(name) {
    return new URLSearchParams((await this.hash()).split("?")[1]).get(name);
  }

  async text(selector) {
    return (await this.browser.texts(selector))[0];
  }

  /** Waits for an element's text to match, and returns it. */
  until(selector, pattern) {
    const wait = async (selector, source) => {
      const patience = AbortSignal.timeout(60_000);
      for (;;) {
        const text = document.querySelector(selector)?.textContent ?? "";
        if (new RegExp(source).test(text)) return text;
        if (patience.aborted) throw new Error(`${selector} says "${text}", not /${source}/`);
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
    };
    return this.browser.run(wait, selector, pattern.source);
  }

  /** The red, green, blue and alpha of a canvas in a square about a point of the window. */
  pixels(selector, middle, side) {
    const read = (selector, { x, y }, side) => {
      const canvas = document.querySelector(selector);
      const { left, top } = canvas.getBoundingClientRect();
      const copy = new OffscreenCanvas(side, side).getContext("2d");
      copy.drawImage(canvas, Math.round(left - x + side / 2), Math.round(top - y + side / 2));
      const { data } = copy.getImageData(0, 0, side, side);
      return Array.from({ length: side * side }, (_, i) => [...data.slice(4 * i, 4 * i + 4)]);
    };
    return this.browser.run(read, selector, middle, side);
  }

  async press(...keys) {
    for (const key of keys) await this.browser.press(key);
  }

  focus(selector) {
    return this.browser.run((one) => document.querySelector(one).focus(), selector);
  }

  /** Presses a key with Ctrl. */
  async shortcut(key) {
    for (const type of ["keyDown", "keyUp"]) {
      await this.browser.send("Input.dispatchKeyEvent", { type, key, modifiers: 2 });
    }
    await this.browser.settle();
  }

  /** Whether all of an element is shown, with no scrolling. */
  isOnScreen(selector) {
    return this.browser.run((one) => {
      const { left, top, right, bottom } = document.querySelector(one).getBoundingClientRect();
      return right > left && Math.min(left, top, innerWidth - right, innerHeight - bottom) >= 0;
    }, selector);
  }

  isWiderThanWindow() {
    return this.browser.run(() =>
      [...document.querySelectorAll("html, main, .bench, .panel, footer, h1")].some(
        (one) => one.scrollWidth > one.clientWidth,
      ),
    );
  }
}
