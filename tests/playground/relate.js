import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE } from "./page.js";

// B's long edge is the line x + y = 0, and A's nearest corner is (2, 2).
const [A, B] = ["triangle,2,2,5,2,2,5", "triangle,-6,-6,6,-6,-6,6"];
const link = (a = A, b = B, snap = 1) => `#relate?v=1&a=${a}&b=${b}&snap=${snap}`;
const isRed = ([red, green, blue, alpha]) => alpha > 150 && red > 180 && green + blue < 200;
const isInk = ([red, green, blue, alpha]) => alpha > 250 && red + green + blue < 150;

export function relateTests(page) {
  /** From the scene to the window, found from where two of B's corners are shown. */
  async function projection() {
    const low = await page.browser.middleOf("#grips-B > :nth-child(2)");
    const scale = ((await page.browser.middleOf("#grips-B > :nth-child(3)")).x - low.x) / 12;
    return (x, y) => ({ x: low.x + (x + 6) * scale, y: low.y - (y + 6) * scale });
  }
  const count = async (at, isOfColour) =>
    (await page.pixels("#relate canvas", at, 12)).filter(isOfColour).length;
  const relation = () => page.text("#relation");

  test("dragging a triangle goes through the relations, and each is drawn", async () => {
    await page.open(link());
    const at = await projection();
    assert.equal(await relation(), "disjoint");
    assert.equal(await page.text("#distance"), "2.828");
    assert.equal(await count(at(-6, 0), isRed), 0);

    await page.browser.drag(at(3, 3), at(2, 2), at(1.1, 0.9));
    assert.equal(await relation(), "touching");
    assert.equal(await page.hash(), link("triangle,0,0,3,0,0,3"));

    await page.browser.drag(at(1, 1), at(0, 0));
    assert.equal(await relation(), "overlapping");
    assert.deepEqual(await page.browser.texts("#distance, #depth, #area"), ["0", "1.414", "2"]);
    assert.ok((await count(at(-6, 0), isRed)) >= 24, "B's outline is red");
    const stripes = await count(at(-0.4, -0.4), isRed);
    assert.ok(stripes > 5 && stripes < 72, `the shared region has ${stripes} pixels of stripe`);
    assert.equal(await count(at(-3, -3), isRed), 0);
    assert.ok((await count(at(0.8, 0.8), isInk)) > 30, "the arrow points from (0, 0) to (1, 1)");

    await page.browser.drag(at(0, 0), at(-4, -4));
    assert.equal(await relation(), "within");
  });

  test("corners are dragged, freely without snapping, and the address opens again", async () => {
    await page.go(link());
    const at = await projection();
    await page.browser.drag(at(2, 2), at(-1.1, 1.1));
    assert.equal(await page.field("a"), "triangle,-1,1,5,2,2,5");
    assert.equal(await relation(), "touching");
    await page.browser.click("#snap");
    await page.browser.drag(at(-1, 1), at(-1.2, 1));
    assert.match(await page.field("a"), /^triangle,-1\.[12]\d*,/);
    const before = [await page.hash(), await page.text("#command"), "overlapping"];
    await page.open(before[0]);
    assert.deepEqual([await page.hash(), await page.text("#command"), await relation()], before);
    assert.equal(await page.browser.run(() => document.querySelector("#snap").checked), false);
  });

  test("either shape can be of any kind, and each example is what it says", async () => {
    await page.go(link("point,0,-1"));
    const choose = (name, kind) => page.browser.click(`#kind-${name} [value="${kind}"]`);
    await choose("B", "circle");
    const round = ["circle", "ellipse", "capsule", "rounded-box", "point"];
    for (const kind of ["segment", "triangle", "box", "polygon", ...round]) {
      await choose("A", kind);
      assert.match(await page.field("a"), new RegExp(`^${kind},`));
      // A spans (-2.5, -2.5) to (2.5, 0.5), whose lower corners are just beyond B's radius of 3.5.
      assert.equal(await relation(), round.includes(kind) ? "within" : "overlapping");
    }
    await choose("A", "box");
    assert.equal(
      await page.text("#command"),
      "overlap2d relate 'BOX (0 -1 5 3 0)' 'CIRCLE (0 0 3.5)'",
    );
    for (const word of ["disjoint", "touching", "overlapping", "contains", "within", "equal"]) {
      await page.browser.click(`#example-${word}`);
      assert.equal(await relation(), word);
    }
    await page.browser.click("#grips-B .tag", [0, 0], [0, 40]);
    assert.match(await page.field("b"), /^box,0,-/, "B can be taken from under A by its letter");
  });

  test("handles size and turn, and a polygon will not cross itself", async () => {
    await page.go(link());
    const at = await projection();
    for (const [before, from, to, after] of [
      ["box,2,2,4,2,0", [4, 3], [5, 4], "box,2,2,6,4,0"],
      ["box,2,2,4,2,0", [2, 4], [-1, 2.1], "box,2,2,4,2,90"],
      ["ellipse,2,2,3,1,90", [2, 5], [2.2, 4], "ellipse,2,2,2,1,90"],
      ["circle,2,2,1", [3, 2], [5, -2], "circle,2,2,5"],
      ["capsule,0,2,4,2,1", [4, 2], [3, 4], "capsule,0,2,3,4,1"],
      ["capsule,0,2,4,2,1", [2, 3], [3, 4], "capsule,0,2,4,2,2"],
      ["capsule,0,2,4,2,1", [1, 1.5], [2, 3.5], "capsule,1,4,5,4,1"],
      ["rounded-box,2,2,6,4,1,0", [5, 2], [4, 2], "rounded-box,2,2,4,4,1,0"],
      ["rounded-box,2,2,6,4,1,0", [4, 0], [-1, 0], "rounded-box,2,2,6,4,2,0"],
      ["rounded-box,2,2,6,4,1,0", [2, 5], [-1, 2.1], "rounded-box,2,2,6,4,1,90"],
      ["polygon,0,0,4,0,4,4,0,4", [4, 4], [-2, 2], "polygon,0,0,4,0,4,4,0,4"],
    ]) {
      await page.go(link(before));
      await page.browser.drag(at(...from), at(...to));
      assert.equal(await page.field("a"), after);
    }
    assert.match(await page.text("#refusal"), /the polygon crosses itself/);
    // The edge from (4, 0) to (-2, 2) would cross the left side at (0, 4/3). That is a red disc.
    const mark = at(0, 4 / 3);
    const besideMark = () => count({ x: mark.x + 10, y: mark.y }, isRed);
    assert.ok((await besideMark()) > 40);
    await page.press("ArrowUp");
    assert.deepEqual([await besideMark(), await page.text("#refusal")], [0, ""]);
  });

  test("snapping moves an off-grid shape whole, and each move can be undone", async () => {
    const start = "triangle,1.2,1.2,4.3,1.4,2.1,3.6";
    await page.go(link(start));
    const at = await projection();
    // The third corner is the nearest to the grid, and lands on it.
    await page.browser.drag(at(2.5, 2), at(3, 2.5), at(3.5, 3));
    assert.equal(await page.field("a"), "triangle,2.1,2.1,5.2,2.3,3,4.5");
    await page.press("ArrowLeft");
    assert.equal(await page.field("a"), "triangle,1.6,2.1,4.7,2.3,2.5,4.5");
    await page.browser.click('#kind-A [value="circle"]');
    for (let i = 0; i < 3; i++) await page.browser.click("#relate-undo");
    assert.equal(await page.field("a"), start);
    await page.go(link("capsule,1,1,3.25,2.125,1"));
    await page.focus("#grips-A .tag");
    await page.press("ArrowUp");
    assert.equal(await page.field("a"), "capsule,1,1.5,3.25,2.625,1");
  });

  test("Fit fills the picture with the shapes, wherever they have been put", async () => {
    const picture = await page.browser.boxOf("#relate canvas");
    const spare = async () => {
      await page.browser.click("#relate-zoom :last-child");
      const [a, b] = [
        await page.browser.middleOf("#grips-A :last-child"),
        await page.browser.middleOf("#grips-B :nth-child(2)"),
      ];
      return [b.x - picture.left, picture.right - a.x].map(Math.round);
    };
    await page.go(link("segment,0.5,0,1,0", "segment,-1,0,0,0.5"));
    assert.deepEqual(await spare(), [26, 26]);
    await page.focus("#grips-A .tag");
    await page.press("ArrowRight", "ArrowRight", "ArrowRight");
    assert.deepEqual(await spare(), [26, 26]);
  });

  test("the way-out arrow stays in the picture", async () => {
    await page.go(link());
    const { top, x, width } = await page.browser.boxOf("#relate canvas");
    const head = (down) => count({ x: x + width / 2, y: top + down }, isInk);
    // A is raised into B, until its way out leads from 4 to 8.5. The picture ends at 7.7.
    await page.go(link("box,0,-4,4,4,0", "box,0,3,15,7,0"));
    const [from, scale] = [await page.browser.middleOf("#grips-A .tag"), (width - 28) / 16];
    await page.browser.drag(from, { x: from.x, y: from.y - 8 * scale });
    assert.deepEqual([await page.field("a"), await page.text("#depth")], ["box,0,4,4,4,0", "4.5"]);
    assert.equal(await head(0), 0);
    assert.ok((await head(18)) > 60, "the head is just inside the top edge");
    // Opened afresh, the view takes in all of A where that leads: 4.5 above its top, and 4 tall.
    await page.open(await page.hash());
    const high = await page.browser.middleOf("#grips-A :nth-child(2)");
    const low = await page.browser.middleOf("#grips-A :nth-child(5)");
    assert.ok(high.y - (4.5 / 4) * (low.y - high.y) > top);
  });

  test("round shapes are drawn where the library has them, and share an area", async () => {
    await page.go(link());
    const at = await projection();
    // The capsule covers 8 + π. The box's corner is an arc of radius 3 about (1, -1).
    await page.go(link("capsule,-2,0,2,0,1", "rounded-box,0,0,8,8,3,90"));
    assert.deepEqual(await page.browser.texts("#relation, #area"), ["within", "11.14"]);
    assert.equal(
      await page.text("#command"),
      "overlap2d relate 'CAPSULE (-2 0 2 0 1)' 'ROUNDEDBOX (0 0 8 8 3 90)'",
    );
    assert.ok((await count(at(1 + 2.12, -1 - 2.12), isRed)) >= 24, "the arc is drawn");
    assert.equal(await count(at(4, -4), isRed), 0);
    assert.ok((await count(at(-3, 0), isRed)) >= 24, "the capsule's tip is drawn");
    assert.equal(await count(at(-3.1, -1.1), isRed), 0);
  });

  test("a link that is not a scene is refused in words, and the scene stays", async () => {
    await page.go(link());
    const command = await page.text("#command");
    for (const [hash, words] of [
      [link().replace("v=1", "v=2"), /reads only v=1/],
      [link().replace("relate", "<b>x</b>"), /the tab must be one of/],
      [link("constructor,1"), /the kind of A must be one of point, segment/],
      [link(A, "circle,0,0"), /B needs 3 numbers, and has 2/],
      [link("point,0,"), /number 2 of A must be a decimal/],
      [link("point,0x10,0"), /number 1 of A/],
      [link("point,1e999,0"), /number 1 of A/],
      [link(`polygon${",1".repeat(202)}`), /3 to 100 corners/],
      [link("polygon,0,0,2,2,2,0,0,2"), /crosses itself/],
      [link(A, "circle,0,0,-1"), /shape B: the circle's radius is negative/],
      [link("point,0,0", B, "maybe"), /snap must be one of 0, 1/],
    ]) {
      await page.go(hash);
      assert.match(await page.text("#notice"), words);
      assert.equal(await page.text("#command"), command);
    }
  });

  test("the keyboard reaches the tabs, the shapes and their handles", async () => {
    await page.open(link("box,1.5,1,2,2,0"));
    await page.press("Tab", "Tab", "ArrowLeft");
    assert.equal(await relation(), "touching");
    await page.press("Tab", "ArrowUp");
    assert.equal(await relation(), "overlapping");
    await page.press("Tab", "Tab", "Tab", "Tab", "ArrowLeft");
    assert.equal(await page.field("a"), "box,1,1,2,3,15");
    await page.browser.click("#relate-tab");
    await page.press("ArrowRight");
    assert.match(await page.hash(), /^#push/);
    await page.press("ArrowLeft");
    assert.equal(await page.hash(), link("box,1,1,2,3,15"));
  });

  test("on a dark phone, a finger drags and two pinch", async () => {
    await page.open(link(), { ...PHONE, dark: true });
    assert.equal(await page.isWiderThanWindow(), false);
    const at = await projection();
    const [colour] = await page.browser.coloursAt("#verdict", [150, -20]);
    assert.ok(Math.max(...colour) < 60);
    await page.browser.touch([at(-3, -3)], [at(-2, -2)], [at(-1, -1)]);
    assert.equal(await page.field("b"), "triangle,-4,-4,8,-4,-4,8");
    assert.equal(await relation(), "touching");
    const width = (project) => project(1, 0).x - project(0, 0).x;
    await page.browser.touch([at(-7, -6), at(-3, -6)], [at(-7, -6), at(1, -6)]);
    assert.ok(Math.abs(width(await projection()) / width(at) - 2) < 0.05);
  });
}
