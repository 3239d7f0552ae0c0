// What the library says about two figures, and the words for it.
import * as ov from "./bindings/js/index.js";
import { withShape } from "./figures.js";

/** @import { Relation } from "./bindings/js/index.js" */
/** @import { Figure } from "./figures.js" */
/** @typedef {ReturnType<typeof judge>} Verdict */

/** @type {Record<Relation, string>} */
export const MEANINGS = {
  disjoint: "A and B have no common point",
  touching: "They meet, but their interiors do not",
  overlapping: "Their interiors meet; neither covers the other",
  contains: "A covers B",
  within: "B covers A",
  equal: "A and B are the same set",
};

/** Throws what the library refuses. @param {Figure[]} figures */
export function judge([first, second]) {
  return withShape(first, (a) =>
    withShape(second, (b) => ({
      relation: ov.relate(a, b),
      interiorsMeet: ov.interiorsMeet(a, b),
      gap: ov.distance(a, b),
      wayOut: ov.penetration(a, b),
      area: ov.sharedArea(a, b),
      common: "corners" in a && "corners" in b ? ov.intersection(a, b) : undefined,
    })),
  );
}

/** Never 0 for what is not 0. @param {number} value */
function brief(value) {
  return String(Number(value.toPrecision(4)));
}

/** @param {Verdict} verdict */
export function measuresOf({ gap, wayOut, area }) {
  return {
    distance: brief(gap.length),
    depth: brief(wayOut.depth),
    area: brief(area),
  };
}
