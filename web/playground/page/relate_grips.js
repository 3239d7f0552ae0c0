// The letters and handles over the picture. They are elements so that the keyboard can reach them;
// pointers pass through to the canvas, where the library says what was hit.
import { distance, locate, point } from "./bindings/js/index.js";
import { element } from "./viewer/dom.js";
import { pointsIn, withShape } from "./figures.js";
import { handlesOf, middleOf } from "./relate_edits.js";

/** @import { Vec2 } from "./bindings/js/index.js" */
/** @import { Figure } from "./figures.js" */
/** @import { Stage } from "./stage.js" */

export const NAMES = ["A", "B"];
/** In pixels, as stage.css has it. */
export const TAG_RADIUS = 11;

/**
 * The first of a few likely places that is inside the figure.
 * @param {Figure} figure @returns {Vec2}
 */
export function heartOf(figure) {
  const middle = middleOf(figure);
  if (figure.kind !== "triangle" && figure.kind !== "polygon") return middle;
  const corners = pointsIn(figure.numbers);
  const places = corners.map((corner, i) => {
    const three = [corner, corners[(i + 1) % corners.length], corners[(i + 2) % corners.length]];
    const mean = (/** @type {"x" | "y"} */ axis) =>
      three.reduce((sum, at) => sum + at[axis], 0) / 3;
    return { x: mean("x"), y: mean("y") };
  });
  return (
    withShape(figure, (shape) => places.find((at) => locate(shape, at) === "inside")) ?? middle
  );
}

/**
 * Where the letters go: at the hearts, but off a point and off each other.
 * @param {Figure[]} figures @param {number} scale
 */
export function tagPlaces(figures, scale) {
  const width = (2 * TAG_RADIUS + 2) / scale;
  const [a, b] = figures.map((figure) => {
    const [{ x, y }, aside] = [heartOf(figure), figure.kind === "point" ? 0.7 * width : 0];
    return { x: x + aside, y: y + aside };
  });
  return [a, distance(point(a), point(b)).length < width ? { x: a.x - width, y: a.y } : b];
}

/**
 * Puts a figure's letter, then its handles, in an element. Those already there keep their focus.
 * @param {Stage} stage @param {Element} holder @param {Figure} figure @param {string} name
 * @param {Vec2} tag
 */
export function placeGrips(stage, holder, figure, name, tag) {
  const grips = [{ job: "tag", at: tag }, ...handlesOf(figure)];
  while (holder.children.length > grips.length) holder.lastChild?.remove();
  grips.forEach(({ job, at }, i) => {
    const grip = /** @type {HTMLElement} */ (
      holder.children[i] ??
        holder.appendChild(element("span", { tabindex: "0", role: "application" }, i ? "" : name))
    );
    const { x, y } = stage.toPixel(at);
    grip.className = `grip ${job}`;
    grip.ariaLabel = `${name}, ${i ? `${job} handle ${i}` : figure.kind}. Arrow keys move it.`;
    grip.style.translate = `${x}px ${y}px`;
  });
}
