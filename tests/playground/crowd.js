// What the tests of Push apart do with its bodies.
export const CANVAS = "#push canvas";

export const link = (mode, contents = "labels", count = 5) =>
  `#push?v=1&mode=${mode}&contents=${contents}&count=${count}`;

/** Half the side of the square floor of `sceneOf`. */
const FLOOR = Math.sqrt(20 * 7000) / 2;

/** A link to these labels alone, 60 by 30 unless they say. Their ids begin at 5. */
export function sceneOf(mode, labels, settings = "") {
  const edits = labels.map(({ x, y, pinned = false, width = 60, height = 30 }, i) => {
    const [id, orbit] = [5 + i, pinned ? 0 : 42];
    const hub = [x - orbit * Math.cos(2.4 * id), y - orbit * Math.sin(2.4 * id)];
    return [id, "label", ...hub.map((n) => n.toFixed(1)), width, height, Number(pinned)];
  });
  const changes = `aspect=1&time=0&paused=1&edits=${edits.join(";")}&removed=0;1;2;3;4`;
  return `${link(mode).replace("v=1", "v=2")}${settings}&${changes}&end=1`;
}

/** From the scene of `sceneOf` to the window. */
export async function projection(page) {
  const { x, y, width, height } = await page.browser.boxOf(CANVAS);
  const scale = (Math.min(width, height) - 28) / (2 * FLOOR);
  return (right, up, [dx, dy] = [0, 0]) => ({
    x: x + width / 2 + right * scale + dx,
    y: y + height / 2 - up * scale + dy,
  });
}

export function picture(page) {
  return page.browser.run((one) => document.querySelector(one).toDataURL(), CANVAS);
}

/** The words for the chosen body, once all are still. */
export async function chosen(page) {
  await page.until("#push-state", /settled/);
  return page.text("#chosen");
}

/** The words for every body, in order. Choosing one is not an edit. */
export async function bodies(page) {
  await page.until("#push-state", /settled/);
  return page.browser.run(async (canvas) => {
    const said = [];
    for (let i = Number(document.querySelector("#count-shown").textContent); i > 0; i--) {
      document.querySelector(canvas).dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
      await new Promise(requestAnimationFrame);
      const pin = document.querySelector("#pin").textContent === "Unpin" ? ", pinned" : "";
      said.push(document.querySelector("#chosen").textContent + pin);
    }
    return said.sort();
  }, CANVAS);
}
