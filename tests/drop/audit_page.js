// Drives the Audit tab, and asks the command about the same files.
import { spawnSync } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { serve } from "../../web/playground/serve.js";
import { Browser } from "../pictures/browser.js";

/** What `overlap2d check --html` gives its viewer, in base64, and what it complains of. */
export function askCommand(command, folder, ...words) {
  const options = { cwd: folder, encoding: "utf8", maxBuffer: Infinity };
  const ran = spawnSync(resolve(command), ["check", "--html", "-", ...words], options);
  const packed = /<script type="application\/octet-stream"[^>]*>([^<]+)</.exec(ran.stdout)[1];
  return { packed, complaint: ran.stderr.trim() };
}

export class AuditPage {
  /** Such as "GET /page.css". The page's own log lacks those of its workers. */
  served = [];

  static async start(chromium, site) {
    const page = new AuditPage();
    subscribe("http.server.request.start", ({ request }) =>
      page.served.push(`${request.method} ${request.url}`),
    );
    page.server = await serve(site);
    page.browser = await Browser.start(chromium);
    return page;
  }

  async open(options) {
    await this.browser.open(`${this.server.url}#audit`, options);
    await this.until(".ov2-audit .welcome");
    await this.browser.run(() => {
      window.working = new Set();
      window.Worker = class extends Worker {
        constructor(...given) {
          super(...given);
          this.addEventListener(
            "message",
            ({ data }) => (window.packed = data.packed ?? window.packed),
          );
          window.working.add(this);
        }
        terminate() {
          super.terminate();
          window.working.delete(this);
        }
      };
    });
  }

  until(selector) {
    return this.browser.run(async (selector) => {
      const patience = AbortSignal.timeout(60_000);
      while (!document.querySelector(selector)) {
        if (patience.aborted) throw new Error(`${selector} never came`);
        await new Promise(requestAnimationFrame);
      }
    }, selector);
  }

  /** Does something that starts a check, and waits for what comes of it. */
  async after(act) {
    await this.browser.run(() => {
      window.packed = undefined;
      const body = document.querySelector(".ov2-audit > .body");
      const shown = body.firstElementChild;
      shown.classList.add("stale");
      // The overview is one element, which comes back.
      const watch = new MutationObserver(() => {
        shown.classList.remove("stale");
        watch.disconnect();
      });
      watch.observe(body, { childList: true });
    });
    await act();
    await this.until(".ov2-audit > .body > :not(.stale, .busy)");
    await this.browser.settle();
  }

  async drag(types, files, y = 10) {
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of types) {
      await this.browser.send("Input.dispatchDragEvent", { type, x: 200, y, data });
    }
  }

  drop(...files) {
    return this.after(() => this.drag(["dragEnter", "dragOver", "drop"], files));
  }

  select(selector, value) {
    const choose = (selector, value) => {
      const control = document.querySelector(selector);
      control.value = value;
      control.dispatchEvent(new Event("change"));
    };
    return this.after(() => this.browser.run(choose, selector, value));
  }

  async mend() {
    await this.browser.click(".mending .mend");
    await this.until(".mending:not(.working)");
  }

  /** Clicks each link to a mended file, and returns the names once they are in the folder. */
  async download(folder) {
    await this.browser.send("Page.setDownloadBehavior", {
      behavior: "allow",
      downloadPath: folder,
    });
    const labels = await this.browser.texts(".mending a");
    const names = labels.map((label) => label.replace("Download ", ""));
    const patience = AbortSignal.timeout(60_000);
    for (const [i, name] of names.entries()) {
      await this.browser.click(`.mending a:nth-child(${i + 1})`);
      while (!existsSync(join(folder, name))) await setTimeout(20, null, { signal: patience });
    }
    return names;
  }

  /** What the last worker gave the viewer, in base64. */
  packed() {
    return this.browser.run(() => {
      const bytes = new Uint8Array(window.packed ?? []);
      return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    });
  }

  async text(selector) {
    return (await this.browser.texts(`.ov2-audit ${selector}`)).join("\n");
  }

  async close() {
    await this.browser.close();
    this.server.close();
  }
}
