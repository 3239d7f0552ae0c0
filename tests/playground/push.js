import assert from "node:assert/strict";
import { test } from "node:test";
import { CANVAS, link, picture } from "./crowd.js";
import { PHONE } from "./page.js";

// The page starts paused where motion is unwelcome, as it is by default here. Every scene has the
// label Lisbon, 78 by 28, pinned in the middle, which is also where new bodies are put.
export function pushTests(page) {
  /** Waits until nothing moves or overlaps, and returns the size and place of the chosen body. */
  async function settled() {
    await page.until("#push-state", /settled/);
    assert.equal(await page.text("#push-facts"), "0 overlapping pairs");
    const [width, height, x, y] = (await page.text("#chosen")).match(/-?\d+/g)?.map(Number) ?? [];
    return { width, height, x, y };
  }

  for (const mode of ["step", "solve", "follow"]) {
    test(`while paused, ${mode} still pushes a new label off the pinned one`, async () => {
      await (mode === "step" ? page.open(link(mode)) : page.go(link(mode)));
      assert.equal(await page.text("#pause"), "Play");
      await settled();
      await page.browser.click("#add-label");
      const { width, x, y } = await settled();
      assert.ok(Math.abs(x) >= (width + 78) / 2 || Math.abs(y) >= 28, `it is at ${x}, ${y}`);
      assert.equal(await page.text("#count-shown"), "6");
      await page.browser.click(CANVAS);
      assert.deepEqual(await settled(), { width: 78, height: 28, x: 0, y: 0 });
    });
  }

  test("the mouse drags, resizes, pins and removes", async () => {
    await page.go(link("follow", "mixed", 10));
    await settled();
    await page.browser.click(CANVAS, [0, 0], [120, -60]);
    const { x, y } = await settled();
    assert.ok(x > 60 && Math.abs(x - 2 * y) <= 2, `it is at ${x}, ${y}`);
    const scale = 120 / x;
    const handle = [120 + 39 * scale + 6, -60 + 14 * scale + 6];
    await page.browser.click(CANVAS, handle, [handle[0] + 11 * scale, handle[1] + 6 * scale]);
    assert.deepEqual(await settled(), { width: 100, height: 40, x, y });

    // Pinned bodies are the only ones that may overlap.
    await page.browser.click("#add-shape");
    await settled();
    await page.browser.click("#pin");
    const added = await settled();
    await page.browser.click(CANVAS, [120, -60], [added.x * scale, -added.y * scale]);
    await page.until("#push-state", /settled/);
    assert.equal(await page.text("#push-facts"), "1 overlapping pair");
    await page.browser.click("#remove");
    await settled();
    assert.equal(await page.text("#count-shown"), "10");
  });

  test("the keyboard chooses, moves, resizes, pins, removes and pauses", async () => {
    await page.go(link("step"));
    await page.browser.click("#pause");
    await page.press("Tab", " ", "Enter", "ArrowRight", "ArrowRight", "ArrowDown");
    await page.browser.press("ArrowUp", { shift: true });
    assert.deepEqual(await settled(), { width: 78, height: 38, x: 20, y: -10 });
    assert.equal(await page.text("#pin"), "Unpin");
    await page.press("p");
    assert.equal(await page.text("#pin"), "Pin");
    await page.press("Enter");
    assert.match(await page.text("#chosen"), /^Oslo/);
    await page.press("Delete");
    await settled();
    assert.equal(await page.text("#count-shown"), "4");
  });

  test("the animation runs until it is paused, and frames are timed", async () => {
    await page.go(link("step", "labels", 10));
    await page.browser.click('#mode [value="follow"]');
    assert.equal(await page.hash(), link("follow", "labels", 10));
    await settled();
    const before = await picture(page);
    await page.browser.click("#pause");
    await page.until("#frame-rate", /frames a second/);
    const [total, ...parts] = (await page.browser.texts("#frame-time, .times dd")).map(parseFloat);
    assert.ok(total > 0 && Math.abs(parts.reduce((a, b) => a + b) - total) < 2.5);
    await page.browser.click("#pause");
    await settled();
    const after = await picture(page);
    assert.notEqual(after, before);
    await page.browser.settle();
    assert.equal(await picture(page), after);
  });

  test("the nameplates ride, and a short reach hides some", async () => {
    await page.go(link("step", "labels", 60));
    await page.browser.click('#contents [value="nameplates"]');
    const plates = link("follow", "nameplates", 60);
    assert.equal(await page.hash(), `${plates}&reach=100&ride=1`);
    await page.go(`${plates}&axes=up&reach=25&ride=1`);
    await page.until("#push-state", /settled/);
    assert.match(await page.text("#push-facts"), /^0 overlapping pairs, \d+ with no room$/);
    await page.go(`${plates}&ride=1`);
    await settled();
  });

  test("a setting takes effect while paused, and goes in the link", async () => {
    // The wall crosses the left side, where the pinned label is now put.
    await page.go(link("follow"));
    await settled();
    await page.browser.click(CANVAS, [0, 0], [-135, 0]);
    await settled();
    await page.browser.click("#push-walls");
    await page.until("#push-facts", /^[12] overlapping pairs?$/);
    assert.equal(await page.field("walls"), "1");
    await page.browser.click("#push-walls");
    await settled();
  });

  test("a link sets every setting, a bad one none, and an older one the defaults", async () => {
    const shown = () =>
      page.browser.run(() =>
        [...document.querySelectorAll(".settings :is(select, input)")]
          .map((one) => one.checked ?? one.value)
          .join(" "),
      );
    const all = "axes=down&reach=200&effort=any&ride=1&order=1&walls=1&targets=1";
    await page.go(`${link("follow")}&${all}`);
    assert.equal(await shown(), "down 200 any true true true true");
    await page.until("#push-state", /settled/);
    await page.go(`${link("step")}&axes=x&reach=7`);
    assert.match(await page.text("#notice"), /reach must be one of/);
    assert.equal(await shown(), "down 200 any true true true true");
    await page.go(link("follow"));
    assert.equal(await shown(), "both any 1 false false false false");
  });

  test("the slider reaches 10,000 bodies, which end clear of each other", async () => {
    await page.go(link("solve"));
    await page.browser.click("#count", [-115, 0]);
    await page.press("End");
    assert.equal(await page.text("#count-shown"), "10,000");
    await settled();
    assert.equal(await page.hash(), link("solve", "labels", 10000));
    await page.go(link("solve", "labels", 1e9));
    assert.match(await page.text("#notice"), /count must be one of/);
  });

  test("on a phone, a finger drags a label", async () => {
    await page.open(link("follow"), PHONE);
    assert.equal(await page.isWiderThanWindow(), false);
    await settled();
    const from = await page.browser.middleOf(CANVAS);
    await page.browser.touch(...[0, 30, 60].map((down) => [{ x: from.x, y: from.y + down }]));
    const { x, y } = await settled();
    assert.ok(x === 0 && y < -40, `it is at ${x}, ${y}`);
  });
}
