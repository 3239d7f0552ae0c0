import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { CANVAS, bodies, chosen, link, picture, sceneOf } from "./crowd.js";

// tests/compatibility opens links of both tabs. Here are the bodies that they name.
// These were read from the page of the first release, commit 85296a3, in a window of 900 by 680.
const RELEASED_MIXED = [
  "Lisbon, 78 × 28, at 0, 0, pinned",
  "triangle, 50 × 38, at -143, -36",
  "polygon, 64 × 54, at -74, -1",
  "ellipse, 62 × 46, at -12, -40",
  "box, 40 × 30, at -137, 35",
  "circle, 62 × 62, at 28, 48",
  "Dublin, 78 × 28, at 109, 45",
  "polygon, 46 × 26, at 65, -10",
  "ellipse, 58 × 36, at -72, -62",
  "box, 44 × 26, at 55, 126",
];
const RELEASED_CROWDS = [
  ["labels", 5, "1d81f8c09fcd3841"],
  ["labels", 60, "f636e11482dfd3f2"],
  ["labels", 1000, "d19e66c2eeb136ba"],
  ["mixed", 5, "3275f216063f1251"],
  ["mixed", 60, "f46706029ddbf235"],
  ["mixed", 1000, "239a8916253bbd44"],
];

// Every field of version 2, which may never change its meaning.
const STORED =
  "#push?v=2&mode=step&contents=labels&count=5&aspect=1.5&time=0&paused=1" +
  "&edits=0,label,-120,90.4,100,40,1;10,shape,150,-100,30,30,1;6,label,20,-50,60,20,0" +
  "&removed=1;2;3;4&pushed=6,5,-7&end=1";

export function linkTests(page) {
  test("links of the first release make the bodies that they did", async () => {
    await page.open(link("solve", "mixed", 10));
    assert.deepEqual(await bodies(page), RELEASED_MIXED.toSorted());
    assert.equal(await page.hash(), link("solve", "mixed", 10));
    // Every body, and its home at two times.
    const listed = async (contents, count) => {
      const { Crowd } = await import("./crowd.js");
      const crowd = new Crowd({ contents, count, aspect: 562 / 516 });
      const rows = [0, 7].flatMap((seconds) => {
        crowd.seconds = seconds;
        return crowd.members.map((member) => {
          const [{ kind, text, half, pinned }, { x, y }] = [member, crowd.homeOf(member)];
          return [kind, text, half.x, half.y, pinned, x.toFixed(3), y.toFixed(3)];
        });
      });
      return rows.join(";");
    };
    for (const [contents, count, digest] of RELEASED_CROWDS) {
      const text = await page.browser.run(listed, contents, count);
      assert.equal(createHash("sha256").update(text).digest("hex").slice(0, 16), digest);
    }
  });

  test("a stored link of version 2 opens as the manual says, and is written back the same", async () => {
    await page.go(STORED);
    // Dublin's home is (20, -50) + 42 (cos 14.4, sin 14.4), which is (9.1, -9.4).
    assert.deepEqual(await bodies(page), [
      "Dublin, 60 × 20, at 14, -16",
      "Lisbon, 100 × 40, at -120, 90, pinned",
      "circle, 30 × 30, at 150, -100, pinned",
    ]);
    await page.browser.click("#push-targets");
    assert.equal(await page.hash(), STORED.replace("&aspect", "&targets=1&aspect"));
  });

  test("a damaged link is refused in words, and the scene stays", async () => {
    await page.go(STORED);
    const before = await bodies(page);
    const crowded = Array.from({ length: 1001 }, (_, i) => `${20 + i},label,0,0,20,20,1`);
    for (const [from, to, words] of [
      [",-7&end=1", "", /cut short/],
      ["v=2", "v=3", /v must be one of 1, 2/],
      ["v=2", "v=1", /aspect needs v=2/],
      ["removed", "<b>", /"<b>" is not a field/],
      ["time=0", "time=0&time=1", /time is given twice/],
      ["time=0", "time=-1", /time must be a decimal from 0/],
      ["&aspect=1.5", "", /aspect must be a decimal from 0.6 to 2.5/],
      ["paused=1", "paused=yes", /paused must be one of 0, 1/],
      [",40,1;", ",40;", /entry 1 of edits has 6 values, not 7/],
      ["10,shape", "10,star", /the form in entry 2 of edits/],
      ["10,shape", "0,shape", /entry 2 of edits names body 0 again/],
      ["10,shape", "1,shape", /entry 2 of edits names no body/],
      ["10,shape", "1000000,shape", /entry 2 of edits names no body/],
      ["30,30", "30,40", /entry 2 of edits is a circle/],
      ["60,20", "60,0", /the height in entry 3 of edits must be a decimal from 12 to 300/],
      ["-120", "NaN", /x in entry 1 of edits/],
      ["90.4", "1e9", /y in entry 1 of edits/],
      ["3;4", "3;5", /entry 4 of removed names no body/],
      ["pushed=6", "pushed=7", /entry 1 of pushed names no body/],
      ["edits=", `edits=${crowded.join(";")};`, /edits has over 1000 entries/],
    ]) {
      await page.go(STORED.replace(from, to));
      assert.match(await page.text("#notice"), words);
    }
    assert.deepEqual(await bodies(page), before);
  });

  for (const [mode, contents, slack] of [
    ["solve", "nameplates", 0],
    ["step", "mixed", 1],
    ["follow", "labels", 1],
  ]) {
    test(`in ${mode}, a link holds what was done to the ${contents}, in any window`, async () => {
      await page.open(link(mode, contents, 10));
      await chosen(page);
      const still = await picture(page);
      await page.browser.click("#pause");
      while ((await picture(page)) === still) await page.browser.settle();
      await page.browser.click("#pause");
      await page.browser.click("#add-shape");
      await page.browser.click("#add-label");
      await page.browser.click("#pin");
      await page.focus(CANVAS);
      await page.press("ArrowUp", "Enter", "Enter", "Delete", "Enter", "ArrowLeft", "ArrowLeft");
      await page.browser.press("ArrowRight", { shift: true });
      const [before, hash] = [await bodies(page), await page.hash()];
      assert.equal(before.length, 11);
      assert.ok(Number(await page.field("time")) > 0);
      await page.open(hash, { width: { solve: 1200, step: 700, follow: 900 }[mode], motion: true });
      const after = await bodies(page);
      const parts = (words) => words.match(/(.*), at (-?\d+), (-?\d+)(.*)/).slice(1);
      before.map(parts).forEach(([what, x, y, pin], i) => {
        const [sameWhat, newX, newY, samePin] = parts(after[i]);
        assert.deepEqual([sameWhat, samePin], [what, pin]);
        assert.ok(
          Math.max(Math.abs(newX - x), Math.abs(newY - y)) <= slack,
          `${before[i]} is ${after[i]}`,
        );
      });
    });
  }

  test("a scene that outgrows its link says what is left out", async () => {
    await page.go(link("step", "labels", 2000));
    await page.until("#push-facts", /overlapping/);
    await page.browser.click("#add-label");
    await page.until("#notice", /holds your edits, but has no room for where/);
    assert.match(await page.field("edits"), /^2000,label,/);
    assert.equal(await page.field("pushed"), null);

    const grid = (length) =>
      Array.from({ length }, (_, i) => {
        const [x, y] = [i % 20, Math.floor(i / 20)].map((n) => 16 * n - 160.5);
        return { x, y, pinned: true, width: 12, height: 12 };
      });
    await page.go(sceneOf("solve", grid(200)));
    assert.equal(await page.text("#notice"), "");
    await page.go(sceneOf("solve", grid(300)));
    await page.browser.click("#add-label");
    await chosen(page);
    assert.match(await page.text("#notice"), /too many edits for a link/);
    assert.equal(await page.hash(), link("solve"));
    await page.browser.click("#relate-tab");
    await page.browser.click("#push-tab");
    assert.match(await page.text("#notice"), /too many edits for a link/);
    assert.equal(await page.text("#count-shown"), "301");
  });
}
