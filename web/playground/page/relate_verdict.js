// What the library says about two figures, and the words for it.
import * as ov from "./bindings/js/index.js";
import { pointsIn, withShape } from "./figures.js";

/** @import { Relation, Vec2 } from "./bindings/js/index.js" */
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

/**
 * Where a polygon's edges meet, other than end to end in turn.
 * @param {Figure} figure @returns {Vec2[]}
 */
export function crossingsOf({ kind, numbers }) {
  if (kind !== "polygon") return [];
  const corners = pointsIn(numbers).filter(
    ({ x, y }, i, all) => x !== all.at(i - 1)?.x || y !== all.at(i - 1)?.y,
  );
  const edges = corners.map((from, i) => ov.segment(from, corners[(i + 1) % corners.length]));
  return edges.flatMap((edge, i) =>
    edges.slice(0, i).flatMap((earlier, j) => {
      const shared = ov.intersection(edge, earlier).corners;
      const areNeighbours = i - j === 1 || i - j === edges.length - 1;
      return areNeighbours && shared.length < 2 ? [] : shared;
    }),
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
