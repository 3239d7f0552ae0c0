// Usage: node playground.test.js PLAYGROUND_BUILD_DIR
import assert from "node:assert/strict";
import { after, afterEach, before, describe } from "node:test";
import { serve } from "../../web/playground/serve.js";
import { Browser, needChromium } from "../pictures/browser.js";
import { editingTests } from "./editing.js";
import { linkTests } from "./links.js";
import { Page } from "./page.js";
import { pushTests } from "./push.js";
import { relateTests } from "./relate.js";

const chromium = needChromium();

describe("the playground", () => {
  const page = new Page();
  before(async () => {
    // Served from above, so that the site is seen to work in a subfolder.
    page.server = await serve(process.argv[2]);
    // These tabs have no WebGL, and an emulated GPU draws them many times slower.
    page.browser = await Browser.start(chromium, ["--disable-gpu"]);
  });
  afterEach(() => assert.deepEqual(page.browser.problems, []));
  after(async () => {
    await page.browser.close();
    page.server.close();
  });
  // The pinch comes last: after one, Chromium gives no emulated touches to the next page.
  linkTests(page);
  pushTests(page);
  editingTests(page);
  relateTests(page);
});
