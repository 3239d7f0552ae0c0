// The handle that resizes the chosen body. It keeps off the neighbours, and their drags.
import { disc, paint } from "./paint.js";

/** @import { Vec2 } from "./bindings/js/index.js" */
/** @import { Crowd, Member } from "./crowd.js" */
/** @import { Stage } from "./stage.js" */

/** A corner, as signs, and how many pixels outside it. @typedef {Vec2 & { out: number }} Seat */

// These are in pixels.
const RADIUS = 6.5;
const FRAME_GAP = 6;
/** How much of its own body, about it, counts as the handle. */
const OWN_REACH = 4;

/** Best first. The upper left corner is the pin's. @type {Seat[]} */
const OUTSIDE = [
  { x: 1, y: -1, out: FRAME_GAP },
  { x: -1, y: -1, out: FRAME_GAP },
  { x: 1, y: 1, out: FRAME_GAP },
];
/** @type {Seat} */
const INSIDE = { x: 1, y: -1, out: -4 };

/** @param {Member} member @param {Seat} seat @param {number} scale */
function placeOf({ at, half }, { x, y, out }, scale) {
  return { x: at.x + x * (half.x + out / scale), y: at.y + y * (half.y + out / scale) };
}

/** In pixels. @param {Member} member @param {Seat} seat @param {number} scale @param {Vec2} at */
function gapTo(member, seat, scale, at) {
  const { x, y } = placeOf(member, seat, scale);
  return Math.hypot(x - at.x, y - at.y) * scale - RADIUS;
}

/**
 * The seat that it has, if that will still do. A body that is both hemmed in and small on the
 * screen has none.
 * @param {Crowd} crowd @param {Member} member @param {Seat | undefined} seat @param {number} scale
 */
export function seatFor(crowd, member, seat, scale) {
  return [...(seat ? [seat] : []), ...OUTSIDE, INSIDE].find((one) =>
    one === INSIDE
      ? gapTo(member, one, scale, member.at) > 2 * OWN_REACH
      : !crowd.nearest(placeOf(member, one, scale), RADIUS / scale, member),
  );
}

/**
 * Whether a press is for the handle, and not for the body that is nearest to it.
 * @param {Member} member @param {Seat} seat @param {number} scale @param {Vec2} at
 * @param {{ member?: Member, gap: number }} rival
 */
export function takesPress(member, seat, scale, at, rival) {
  const extra = rival.member === member && seat === INSIDE ? OWN_REACH : 0;
  return gapTo(member, seat, scale, at) - extra < rival.gap * scale;
}

/** @param {Stage} stage @param {Member} member @param {Seat | undefined} seat */
export function drawChoice(stage, member, seat) {
  const { pen, scale } = stage;
  const [ink, paper] = [stage.colour("ink"), stage.colour("paper")];
  const middle = stage.toPixel(member.at);
  const [across, down] = [member.half.x, member.half.y].map((half) => half * scale + FRAME_GAP);
  const frame = new Path2D();
  frame.rect(middle.x - across, middle.y - down, 2 * across, 2 * down);
  paint(pen, frame, { stroke: ink, dashes: [3, 4] });
  if (!seat) return;
  const handle = disc(stage.toPixel(placeOf(member, seat, scale)), RADIUS - 1);
  paint(pen, handle, { fill: paper, stroke: ink, width: 2 });
}
