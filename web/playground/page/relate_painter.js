// Draws two figures and the library's verdict on them.
import { bounds } from "./bindings/js/index.js";
import { clamp } from "./viewer/vectors.js";
import { frameOf, hasArea, pathData, withShape } from "./figures.js";
import { disc, lineThrough, paint } from "./paint.js";
import { SNAP_GRID, handlesOf, middleOf } from "./relate_edits.js";

/** @import { Vec2 } from "./bindings/js/index.js" */
/** @import { Figure } from "./figures.js" */
/** @import { Verdict } from "./relate_verdict.js" */
/** @import { Stage } from "./stage.js" */

/** @typedef {{ figure: Figure, crossings: Vec2[] }} Refusal */

const TONES = ["note", "lit"];
const STRIPE_SPACING = 8;
/** In pixels, between the arrow and the edge of the picture. */
const ARROW_MARGIN = 10;

/** @param {Stage} stage @param {Figure} figure */
function pathOf(stage, figure, by = { x: 0, y: 0 }) {
  const view = stage.view.translate(by.x, by.y);
  if (figure.kind === "point") return disc(view.transformPoint(middleOf(figure)), 5);
  const path = new Path2D();
  path.addPath(new Path2D(pathData(figure)), view);
  return path;
}

/** @param {Stage} stage */
function drawGrid(stage) {
  const { pen, width, height, scale } = stage;
  const origin = stage.toPixel({ x: 0, y: 0 });
  let spacing = SNAP_GRID * scale;
  while (spacing < 9) spacing *= 2;
  const line = stage.colour("line");
  for (const [step, fill] of /** @type {const} */ ([
    [spacing, `${line}60`],
    [4 * spacing, line],
  ])) {
    pen.fillStyle = fill;
    for (let x = origin.x % step; x < width; x += step) pen.fillRect(Math.floor(x), 0, 1, height);
    for (let y = origin.y % step; y < height; y += step) pen.fillRect(0, Math.floor(y), width, 1);
  }
}

/** The browser clips one figure to the other. @param {Stage} stage @param {Figure[]} figures */
function shadeShared(stage, figures) {
  const { pen, width, height } = stage;
  const thin = figures.filter(({ kind }) => !hasArea(kind));
  if (thin.length === 2) return;
  pen.save();
  for (const figure of figures) if (hasArea(figure.kind)) pen.clip(pathOf(stage, figure));
  const red = stage.colour("error");
  if (thin.length) {
    paint(pen, pathOf(stage, thin[0]), { stroke: `${red}70`, width: 12 });
  } else {
    pen.fillStyle = `${red}40`;
    pen.fillRect(0, 0, width, height);
    const stripes = new Path2D();
    for (let x = 0; x < width + height; x += STRIPE_SPACING) {
      stripes.addPath(
        lineThrough([
          { x, y: 0 },
          { x: x - height, y: height },
        ]),
      );
    }
    paint(pen, stripes, { stroke: `${red}b0`, width: 1.5 });
  }
  pen.restore();
}

/**
 * A shared point or stretch, which shading would not show.
 * @param {Stage} stage @param {Verdict} verdict @param {string} colour
 */
function markContact(stage, { common, gap, relation }, colour) {
  if (common?.corners.length === 2) {
    const stretch = lineThrough(common.corners.map((corner) => stage.toPixel(corner)));
    paint(stage.pen, stretch, { stroke: `${colour}80`, width: 12 });
  } else if (relation === "touching" || common?.corners.length === 1) {
    const ring = disc(stage.toPixel(gap.onA), 13);
    paint(stage.pen, ring, { fill: `${colour}40`, stroke: colour, width: 1.5 });
  }
}

/**
 * An arrow says the same wherever it is drawn. So one that would leave the picture backs along its
 * own line, and then shifts until its tail is in too, if there is room.
 * @param {Stage} stage @param {Vec2} from @param {Vec2} to in pixels @returns {Vec2} its tip
 */
function keptInView({ width, height }, from, to) {
  const axes = [
    { tip: to.x, run: to.x - from.x, end: width - ARROW_MARGIN },
    { tip: to.y, run: to.y - from.y, end: height - ARROW_MARGIN },
  ];
  const overshoots = axes.map(({ tip, run, end }) =>
    run ? (tip - clamp(tip, ARROW_MARGIN, end)) / run : 0,
  );
  const back = clamp(Math.max(...overshoots), 0, 1);
  const [x, y] = axes.map(({ tip, run, end }) => {
    const tail = clamp(tip - (1 + back) * run, ARROW_MARGIN, end);
    return clamp(tail + run, ARROW_MARGIN, end);
  });
  return { x, y };
}

/** @param {Stage} stage @param {Vec2} from @param {Vec2} by */
function drawArrow(stage, from, by) {
  const { pen } = stage;
  const tip = keptInView(
    stage,
    stage.toPixel(from),
    stage.toPixel({ x: from.x + by.x, y: from.y + by.y }),
  );
  const length = Math.hypot(by.x, by.y) * stage.scale;
  const head = [
    { x: 0, y: 0 },
    { x: -13, y: 6 },
    { x: -13, y: -6 },
    { x: 0, y: 0 },
  ];
  const arrow = lineThrough(head);
  if (length > 13)
    arrow.addPath(
      lineThrough([
        { x: -length, y: 0 },
        { x: -13, y: 0 },
      ]),
    );
  pen.save();
  pen.translate(tip.x, tip.y);
  pen.rotate(Math.atan2(-by.y, by.x));
  paint(pen, arrow, { stroke: stage.colour("paper"), width: 6 });
  paint(pen, arrow, { fill: stage.colour("ink"), stroke: stage.colour("ink"), width: 2.5 });
  pen.restore();
}

/**
 * @param {Stage} stage
 * @param {Figure[]} figures @param {Verdict} verdict @param {Vec2} heart of A
 */
export function drawRelation(stage, figures, verdict, heart) {
  const { pen } = stage;
  const { relation, interiorsMeet, gap, wayOut } = verdict;
  const faint = stage.colour("faint");
  const tones = TONES.map((name) => stage.colour(name));
  const alarm = stage.colour(interiorsMeet ? "error" : "warning");
  drawGrid(stage);
  for (const i of [1, 0]) paint(pen, pathOf(stage, figures[i]), { fill: `${tones[i]}2c` });
  if (interiorsMeet) {
    shadeShared(stage, figures);
    const ghost = { fill: `${tones[0]}14`, stroke: tones[0], width: 1.5, dashes: [5, 6] };
    paint(pen, pathOf(stage, figures[0], wayOut.move), ghost);
  }
  for (const i of [1, 0]) {
    const figure = figures[i];
    const knob = handlesOf(figure).find(({ job }) => job === "turn");
    if (knob) {
      const arm = [frameOf(figure).place({ x: 0, y: 1 }), knob.at].map((at) => stage.toPixel(at));
      paint(pen, lineThrough(arm), { stroke: tones[i] });
    }
    const stroke = relation === "disjoint" ? tones[i] : alarm;
    const fill = figure.kind === "point" ? stroke : undefined;
    paint(pen, pathOf(stage, figure), { fill, stroke, width: interiorsMeet ? 3 : 2 });
  }
  if (relation === "disjoint") {
    const ends = [gap.onA, gap.onB].map((end) => stage.toPixel(end));
    paint(pen, lineThrough(ends), { stroke: faint, width: 1.5, dashes: [1, 5] });
    for (const end of ends) paint(pen, disc(end, 3), { fill: faint });
  } else markContact(stage, verdict, alarm);
  if (interiorsMeet && stage.shows(withShape(figures[0], bounds)))
    drawArrow(stage, heart, wayOut.move);
}

/**
 * The outline that was asked for, and a cross wherever it meets itself.
 * @param {Stage} stage @param {Refusal} refusal
 */
export function drawRefusal(stage, { figure, crossings }) {
  const { pen } = stage;
  const [ink, paper, red] = ["ink", "paper", "error"].map((name) => stage.colour(name));
  paint(pen, pathOf(stage, figure), { stroke: ink, width: 1.5, dashes: [4, 5] });
  for (const { x, y } of crossings.map((at) => stage.toPixel(at))) {
    paint(pen, disc({ x, y }, 11), { fill: red, stroke: paper, width: 2 });
    for (const rise of [-4.5, 4.5]) {
      const bar = lineThrough([-1, 1].map((side) => ({ x: x + 4.5 * side, y: y + rise * side })));
      paint(pen, bar, { stroke: paper, width: 2.5 });
    }
  }
}
