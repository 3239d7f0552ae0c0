// Draws a crowd, with less detail as its bodies get smaller on the screen.
import { figureOf, labelHalf } from "./crowd.js";
import { pathData } from "./figures.js";
import { disc, lineThrough, paint } from "./paint.js";

/** @import { Bounds, Vec2 } from "./bindings/js/index.js" */
/** @import { Crowd, Member } from "./crowd.js" */
/** @import { Stage } from "./stage.js" */

/** Pixels to a unit, below which there are no outlines, words or leaders. */
const LEAST_DETAILED = 0.4;
const COLOURS = ["paper", "ink", "faint", "line", "edge", "lit", "note", "error", "warning"];
/** How far below a label the place that it names is. */
const STALK = 9;
/** Between the marks on the ground, which show the camera's moves. */
const TUFT_SPACING = 60;

/** By `half`, which a resize replaces. @type {WeakMap<Vec2, Path2D>} */
const outlines = new WeakMap();

/** @param {Member} member */
function outlineOf(member) {
  const { half, text } = member;
  let path = outlines.get(half);
  if (!path) {
    path = new Path2D(text ? "" : pathData(figureOf(member)));
    if (text) path.roundRect(-half.x, -half.y, 2 * half.x, 2 * half.y, 4);
    outlines.set(half, path);
  }
  return path;
}

/** @param {Member} member */
function toneOf({ overlaps, unplaced, pinned, text }) {
  return unplaced ? "warning" : overlaps ? "error" : pinned ? "ink" : text ? "note" : "lit";
}

/** @param {Stage} stage @param {Crowd} crowd @param {Member[]} members @param {string} colour */
function drawLeaders({ pen, scale }, crowd, members, colour) {
  for (const member of members) {
    const { x, y } = crowd.homeOf(member);
    const home = { x, y: member.text ? y - member.half.y - STALK : y };
    paint(pen, lineThrough([home, member.at]), { stroke: `${colour}90`, width: 1 / scale });
    paint(pen, disc(home, 2.6), { fill: colour });
  }
}

/**
 * @param {Stage} stage @param {Crowd} crowd @param {Member[]} members
 * @param {Record<string, string>} colours
 */
function drawUnits({ pen }, crowd, members, colours) {
  for (const member of members) {
    const { x, y } = crowd.homeOf(member);
    const neck = y - member.half.y - STALK;
    const figure = disc({ x, y: neck }, 4.5);
    figure.roundRect(x - 6, neck - 18, 12, 12, [2, 2, 5, 5]);
    paint(pen, figure, { fill: member.unplaced ? colours.warning : colours.edge });
  }
}

/** @param {Stage} stage @param {Crowd} crowd @param {Bounds} seen @param {string} colour */
function drawGround({ pen }, { bounds, pan }, seen, colour) {
  /** @param {"x" | "y"} axis @param {number} shift */
  const marks = (axis, shift) => {
    const low = Math.max(bounds.low[axis], seen.low[axis]);
    const high = Math.min(bounds.high[axis], seen.high[axis]);
    const first = shift + TUFT_SPACING * Math.ceil((low - shift) / TUFT_SPACING);
    const length = Math.ceil((high - first) / TUFT_SPACING);
    return Array.from({ length }, (_, i) => first + i * TUFT_SPACING);
  };
  pen.fillStyle = colour;
  const rows = marks("y", 0);
  for (const x of marks("x", pan)) for (const y of rows) pen.fillRect(x - 1.5, y - 1.5, 3, 3);
}

/**
 * An outline where each is going, unless it is there.
 * @param {Stage} stage @param {Member[]} members @param {DOMMatrix} view @param {string} colour
 */
function drawTargets({ pen, scale }, members, view, colour) {
  for (const member of members) {
    const { at, target } = member;
    if (!target || Math.hypot(target.x - at.x, target.y - at.y) < 1) continue;
    pen.setTransform(view);
    paint(pen, lineThrough([at, target]), { stroke: colour, width: 1.5 / scale });
    centreOn(pen, view, target);
    paint(pen, outlineOf(member), { stroke: colour, width: 1.5 / scale });
  }
}

/**
 * About (0, 0).
 * @param {Stage} stage @param {Member} member @param {Record<string, string>} colours
 */
function drawMember({ pen, scale }, member, colours) {
  const { half, text, pinned, overlaps, unplaced } = member;
  const [tone, outline] = [colours[toneOf(member)], outlineOf(member)];
  if (pinned || (text && !unplaced))
    paint(pen, outline, { fill: pinned ? colours.ink : colours.paper });
  paint(pen, outline, {
    fill: `${tone}${text && !overlaps ? "14" : "38"}`,
    stroke: tone,
    width: (overlaps ? 2.75 : 1.25) / scale,
    dashes: unplaced ? [3 / scale, 5 / scale] : [],
  });
  if (pinned) {
    const head = disc({ x: -half.x, y: half.y }, 5);
    paint(pen, head, { fill: colours.warning, stroke: colours.paper, width: 2 });
  }
  if (!text) return;
  const natural = labelHalf(text);
  const size = Math.min(half.x / natural.x, half.y / natural.y);
  pen.scale(size, -size);
  pen.fillStyle = pinned ? colours.paper : colours.ink;
  pen.fillText(text, 0, 1);
}

/** @param {CanvasRenderingContext2D} pen @param {DOMMatrix} view @param {Vec2} at */
function centreOn(pen, { a, d, e, f }, at) {
  pen.setTransform(a, 0, 0, d, e + a * at.x, f + d * at.y);
}

/**
 * Fills alone, a colour at a time. Those that overlap or have no room are ringed.
 * @param {Stage} stage @param {Member[]} members @param {DOMMatrix} view
 * @param {Record<string, string>} colours
 */
function drawSpecks({ pen, scale }, members, view, colours) {
  for (const tone of ["note", "lit", "ink", "warning", "error"]) {
    const alike = members.filter((member) => toneOf(member) === tone);
    pen.fillStyle = colours[tone];
    for (const member of alike.filter(({ kind }) => kind !== "box")) {
      centreOn(pen, view, member.at);
      pen.fill(outlineOf(member));
    }
    pen.setTransform(view);
    for (const { kind, at, half, overlaps, unplaced } of alike) {
      if (kind === "box") pen.fillRect(at.x - half.x, at.y - half.y, 2 * half.x, 2 * half.y);
      if (!overlaps && !unplaced) continue;
      paint(pen, disc(at, half.x + 3 / scale), { stroke: colours[tone], width: 1 / scale });
    }
  }
}

/**
 * @param {Stage} stage @param {Crowd} crowd
 * @param {{ homes: boolean, walls: boolean }} shown
 */
export function drawCrowd(stage, crowd, shown) {
  const { pen, scale } = stage;
  const colours = Object.fromEntries(COLOURS.map((name) => [name, stage.colour(name)]));
  const { low, high } = stage.seen;
  const seen = crowd.members.filter(
    ({ at, half }) =>
      at.x + half.x > low.x &&
      at.x - half.x < high.x &&
      at.y + half.y > low.y &&
      at.y - half.y < high.y,
  );
  pen.save();
  const view = pen.getTransform().multiply(stage.view);
  pen.setTransform(view);
  const [floor, corner] = [new Path2D(), crowd.bounds.high];
  floor.rect(-corner.x, -corner.y, 2 * corner.x, 2 * corner.y);
  paint(pen, floor, { fill: colours.paper, stroke: colours.line, width: 1 / scale });

  if (shown.walls) paint(pen, lineThrough(crowd.fence), { stroke: colours.ink, width: 3 / scale });

  if (scale >= LEAST_DETAILED) {
    const drawn = seen.filter((member) => !crowd.hides(member));
    if (crowd.hasUnits) drawGround(stage, crowd, { low, high }, colours.line);
    if (shown.homes) drawLeaders(stage, crowd, drawn, colours.edge);
    if (shown.homes && crowd.hasUnits) drawUnits(stage, crowd, seen, colours);
    Object.assign(pen, { font: "500 14px system-ui", textAlign: "center", textBaseline: "middle" });
    for (const member of drawn) {
      centreOn(pen, view, member.at);
      drawMember(stage, member, colours);
    }
    drawTargets(stage, drawn, view, colours.lit);
  } else drawSpecks(stage, seen, view, colours);
  pen.restore();
}
