import assert from "node:assert/strict";
import { test } from "node:test";
import { CANVAS, bodies, chosen, link, projection, sceneOf } from "./crowd.js";
import { PHONE } from "./page.js";

// The labels of `sceneOf` are Quito, Dublin, Cairo, Perth and so on.
const pinned = (x, y, size) => ({ x, y, pinned: true, ...size });
/** Quito, in the middle, has a neighbour over each corner. */
const HEMMED_IN = [pinned(0, 0), pinned(0, -33, { width: 200 }), pinned(0, 33, { width: 200 })];

export function editingTests(page) {
  const note = () => page.text("#push-note");

  test("Undo brings back what the slider and the kinds discard, and Redo takes it away", async () => {
    await page.open(link("solve"));
    const untouched = await bodies(page);
    await page.browser.click(CANVAS, [0, 0], [100, -120]);
    await page.browser.click("#add-shape");
    const [edited, hash] = [await bodies(page), await page.hash()];

    const { x, y } = await page.browser.middleOf("#count");
    await page.browser.drag(...[-95, -70, -50].map((right) => ({ x: x + right, y })));
    assert.equal(await page.text("#count-shown"), "40");
    assert.match(await note(), /Undo brings back your 2 edits/);
    await page.browser.click("#push-undo");
    assert.deepEqual([await bodies(page), await page.hash(), await note()], [edited, hash, ""]);

    await page.browser.click('#contents [value="nameplates"]');
    await page.shortcut("z");
    assert.deepEqual([await bodies(page), await page.hash()], [edited, hash]);
    await page.shortcut("z");
    await page.shortcut("z");
    assert.deepEqual([await bodies(page), await page.hash()], [untouched, link("solve")]);
    for (let i = 0; i < 3; i++) await page.browser.click("#push-redo");
    assert.equal(await page.field("contents"), "nameplates");
  });

  for (const mode of ["step", "solve", "follow"]) {
    test(`in ${mode}, a body moved by the arrow keys pushes its neighbour`, async () => {
      await page.go(
        sceneOf(mode, [
          { x: 0, y: 0 },
          { x: 0, y: -34 },
        ]),
      );
      await page.focus(CANVAS);
      await page.press("Enter");
      for (const y of [-10, -20]) {
        await page.press("ArrowDown");
        assert.match(await chosen(page), new RegExp(`^Quito, 60 × 30, at -?0, ${y}$`));
      }
      const [dublin] = await bodies(page);
      assert.match(dublin, /^Dublin, 60 × 30, at -?0, -5[34]$/);
    });
  }

  test("in follow, a link keeps a body where it was pushed, and an edit sends it home", async () => {
    await page.go(sceneOf("follow", [{ x: 0, y: 0 }, pinned(100, 100)], "&pushed=5,-40,20"));
    assert.equal((await bodies(page))[1], "Quito, 60 × 30, at -40, 20");
    await page.browser.click("#remove");
    const [x, y] = (await bodies(page))[0].match(/at (.*), (.*)/).slice(1);
    assert.ok(Math.hypot(x, y) <= 3, `it is at ${x}, ${y}`);
  });

  test("the handle keeps off a neighbour, which can be dragged by its nearest corner", async () => {
    await page.go(sceneOf("step", [pinned(0, 0), pinned(63, -20)]));
    const at = await projection(page);
    await page.browser.drag(at(0, 0));
    await page.browser.drag(at(-30, -15, [-6, 6]), at(-40, -15, [-6, 6]));
    assert.equal(await chosen(page), "Quito, 80 × 30, at 0, 0");
    await page.shortcut("z");
    await page.browser.drag(at(30, -15, [6, 6]), at(50, -15, [6, 6]));
    assert.equal(await chosen(page), "Dublin, 60 × 30, at 83, -20");
  });

  test("overlap that will not go is explained, for as long as it lasts", async () => {
    await page.go(sceneOf("follow", [pinned(0, 0), pinned(20, 10)]));
    await page.until("#push-note", /^Pinned bodies are never pushed, so they can overlap/);
    await page.focus(CANVAS);
    await page.press("Enter", "p");
    await chosen(page);
    assert.equal(await note(), "");
    await page.go(sceneOf("follow", [pinned(-94, 0)], "&walls=1"));
    await page.until("#push-note", /across a wall/);
    const buried = [
      pinned(0, 0, { width: 300, height: 300 }),
      { x: 0, y: 0, width: 99, height: 99 },
    ];
    await page.go(sceneOf("solve", buried));
    await page.until("#push-note", /no room: shrink or remove some\.$/);
    await page.go(sceneOf("solve", buried, "&axes=x&reach=25"));
    await page.until("#push-note", /no room: raise Reach or set Axes to both\.$/);
  });

  test("Fit fills the picture with the bodies", async () => {
    await page.go(sceneOf("step", [pinned(100, 100), pinned(150, 140)]));
    await page.browser.click("#push-zoom :last-child");
    // They span 110 by 70, from Quito's left to Dublin's right, and 26 pixels are left over.
    const [{ width }, inset] = [await page.browser.boxOf(CANVAS), 26 + 4];
    await page.browser.click(CANVAS, [inset - width / 2, 90]);
    assert.match(await chosen(page), /^Quito/);
    await page.browser.click(CANVAS, [width / 2 - inset, -90]);
    assert.match(await chosen(page), /^Dublin/);
  });

  test("a worker's failure stays in view until it is started again", async () => {
    await page.go(link("follow"));
    await chosen(page);
    await page.browser.run(() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function () {
        Worker.prototype.postMessage = postMessage;
        this.postMessage({}); // which the worker cannot read
      };
    });
    await page.browser.click("#add-label");
    await page.until("#failure-text", /^The worker failed: .*TypeError/);
    for (const other of [
      '#mode [value="step"]',
      "#push-walls",
      "#push-walls",
      "#relate-tab",
      "#push-tab",
    ]) {
      await page.browser.click(other);
    }
    assert.ok(await page.isOnScreen("#failure-text"));
    assert.equal(await page.text("#push-state"), "stopped");
    await page.browser.click("#retry");
    assert.equal((await bodies(page)).length, 6);
    assert.equal(await page.isOnScreen("#failure-text"), false);
    page.browser.problems = page.browser.problems.filter(
      (text) => !text.includes("push_worker.js"),
    );
  });

  test("on a phone, the tools are in view and off the picture, and a finger edits", async () => {
    await page.open(sceneOf("follow", HEMMED_IN), { ...PHONE, width: 390, height: 720 });
    const [at, picture] = [await projection(page), await page.browser.boxOf(CANVAS)];
    for (const tool of ["#pin", "#remove", "#push-undo", "#push-zoom", "#add-label"]) {
      const { top, height } = await page.browser.boxOf(tool);
      assert.ok(top >= picture.bottom && height >= 40 && (await page.isOnScreen(tool)), tool);
    }
    const tap = async (selector) => page.browser.touch([await page.browser.middleOf(selector)]);
    await page.browser.touch([at(0, 0)], [at(0, 0, [1, 1])]);
    assert.equal(await chosen(page), "Quito, 60 × 30, at 0, 0");
    // With no corner clear, the handle is inside the body.
    await page.browser.touch(...[30, 40, 50].map((x) => [at(x, -15, [-4, -4])]));
    assert.equal(await chosen(page), "Quito, 100 × 30, at 0, 0");
    await page.browser.touch(...[-15, -40, -65].map((y) => [at(50, y, [6, 6])]));
    assert.equal(await chosen(page), "Dublin, 200 × 30, at 0, -83");
    await tap("#pin");
    await page.until("#pin", /^Pin/);
    await tap("#push-undo");
    await page.until("#pin", /^Unpin/);
  });

  test("on a phone, a scroll leaves the slider alone, and a slide or a tap moves it", async () => {
    const scrolled = () => page.browser.run(() => document.querySelector("#push").scrollTop);
    const stroke = async (...moves) => {
      await page.browser.run(() =>
        document.querySelector("#count").scrollIntoView({ block: "center" }),
      );
      const [{ x, y }, from] = [await page.browser.middleOf("#count"), await scrolled()];
      await page.browser.touch(...moves.map(([right, down]) => [{ x: x + right, y: y + down }]));
      return [await page.text("#count-shown"), (await scrolled()) !== from];
    };
    assert.deepEqual(await stroke([-150, 0], [-130, 2], [-100, 3]), ["20", false]);
    assert.deepEqual(await stroke([-135, 0]), ["10", false]);
    assert.deepEqual(await stroke([100, 0], [102, 20], [105, 50], [108, 90]), ["10", true]);
  });
}
