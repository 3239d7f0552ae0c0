// The Relate tab.
import { RELATIONS, bounds, distance, point } from "./bindings/js/index.js";
import { element } from "./viewer/dom.js";
import { FARTHEST, readFigure, readWord, writeFigure } from "./address.js";
import { arrowOf, byId, choices, icon, inputById, messageOf, say } from "./controls.js";
import { KINDS, boundsOf, distanceTo, figureAbout, frameOf } from "./figures.js";
import { wellKnownText, withShape } from "./figures.js";
import { FINE_GRID, SNAP_DEGREES, SNAP_GRID } from "./relate_edits.js";
import { dragged, handlesOf, switched, turnedTo } from "./relate_edits.js";
import { NAMES, TAG_RADIUS, heartOf, placeGrips, tagPlaces } from "./relate_grips.js";
import { drawRefusal, drawRelation } from "./relate_painter.js";
import { MEANINGS, crossingsOf, judge, measuresOf } from "./relate_verdict.js";
import { Stage } from "./stage.js";
import { Undo } from "./undo.js";

/** @import { Relation, Vec2 } from "./bindings/js/index.js" */
/** @import { Figure } from "./figures.js" */
/** @import { Refusal } from "./relate_painter.js" */
/** @import { Drag } from "./stage.js" */

const LARGE = "triangle,-7.5,-5,5,-5,-2,5.5";
const SMALL = "triangle,-0.5,-2,5.5,0,1,3";
/** @type {Record<Relation, Figure[]>} */
const EXAMPLES = {
  disjoint: pair("triangle,3,1,7.5,2,4.5,5", LARGE),
  touching: pair("triangle,1,1,6.5,1.5,3.5,5", LARGE),
  overlapping: pair(SMALL, LARGE),
  contains: pair("circle,0,0,5", "box,0,0,6,4,0"),
  within: pair("triangle,-3,-1,1,-0.5,-2,3", LARGE),
  equal: pair("box,0,0,10,7,0", "box,0,0,7,10,90"),
};
/** The half sizes of A and B, when they are given another kind. */
const HALVES = [
  { x: 2.5, y: 1.5 },
  { x: 5, y: 3.5 },
];
const ROOM = { x: 8, y: 6.5 };
const FINE_KEY_STEP = 0.05;

/** @param {(string | null)[]} texts */
function pair(...texts) {
  return texts.map((text, i) => readFigure(text, NAMES[i]));
}

/** A stout capsule would pass for the ellipse. @param {Figure["kind"]} kind */
function iconOf(kind) {
  const half = { x: 1, y: kind === "capsule" ? 0.45 : 0.75 };
  return icon([figureAbout(kind, { x: 0, y: 0 }, half)], 1.2);
}

export class RelateTab {
  #figures = EXAMPLES.overlapping;
  #verdict = judge(this.#figures);
  #snap = inputById("snap");
  #holders = NAMES.map((name) => byId(`grips-${name}`));
  /** @type {Stage} */
  #stage = new Stage(byId("relate-stage"), byId("relate-zoom"), this);
  /** @type {Undo<Figure[]>} */
  #undo = new Undo(
    "relate",
    () => this.#figures,
    (figures) => {
      if (figures.every((figure) => this.#stage.shows(withShape(figure, bounds))))
        this.#show(figures);
      else this.#open(figures);
      this.save();
    },
  );
  /** The last edit, if it was not made. @type {Refusal | undefined} */
  #refusal;
  #showKinds;

  /** @param {(anew?: boolean) => void} save puts the scene in the address */
  constructor(save) {
    this.save = save;
    this.#showKinds = NAMES.map((name, i) =>
      choices(
        `kind-${name}`,
        KINDS,
        (kind) => {
          this.#edit(i, switched(this.#figures[i], kind, HALVES[i]));
          save();
        },
        iconOf,
      ),
    );
    for (const word of RELATIONS) {
      const example = element("button", { id: `example-${word}` }, icon(EXAMPLES[word], 7.5), word);
      example.onclick = () => {
        save(); // for Back to return to
        this.#undo.mark();
        this.#open(EXAMPLES[word]);
        save(true);
      };
      byId("examples").append(example);
    }
    this.#holders.forEach((holder, i) => {
      holder.onkeydown = (event) => this.#nudge(i, event);
      holder.onkeyup = (event) => arrowOf(event, 1) && save();
    });
    this.#snap.onchange = () => save();
    this.#open(this.#figures);
  }

  get link() {
    const [a, b] = this.#figures.map(writeFigure);
    return { fields: { v: "1", a, b, snap: this.#snap.checked ? "1" : "0" }, caveat: "" };
  }

  /** @param {URLSearchParams} fields */
  load(fields) {
    if (fields.get("v") !== "1") throw new Error("this tab reads only v=1");
    const snap = readWord(fields.get("snap"), ["0", "1"], "snap");
    const figures = pair(fields.get("a"), fields.get("b"));
    const verdict = judge(figures);
    if (!this.#undo.isEmpty) this.#undo.mark();
    this.#open(figures, verdict);
    this.#snap.checked = snap === "1";
  }

  get #grid() {
    return this.#snap.checked ? SNAP_GRID : FINE_GRID;
  }

  /** @param {Figure[]} figures */
  #open(figures, verdict = judge(figures)) {
    this.#show(figures, verdict);
    this.#stage.frame(
      boundsOf([ROOM, { x: -ROOM.x, y: -ROOM.y }, ...Object.values(this.extent())]),
    );
  }

  /** Both figures, their handles, and A where its way out leads. */
  extent() {
    const [a, b] = this.#figures.map((figure) => Object.values(withShape(figure, bounds)));
    const { move } = this.#verdict.wayOut;
    const ghost = a.map(({ x, y }) => ({ x: x + move.x, y: y + move.y }));
    return boundsOf([
      ...a,
      ...b,
      ...ghost,
      ...this.#figures.flatMap(handlesOf).map(({ at }) => at),
    ]);
  }

  /** @param {Figure[]} figures */
  #show(figures, verdict = judge(figures)) {
    [this.#figures, this.#verdict, this.#refusal] = [figures, verdict, undefined];
    const { relation } = this.#verdict;
    byId("verdict").className = `verdict ${relation}`;
    say("relation", relation);
    say("meaning", MEANINGS[relation]);
    say("refusal", "");
    for (const [name, text] of Object.entries(measuresOf(this.#verdict))) say(name, text);
    for (const word of RELATIONS) byId(`example-${word}`).ariaCurrent = String(word === relation);
    figures.forEach(({ kind }, i) => {
      this.#showKinds[i](kind);
      say(`kind-name-${NAMES[i]}`, kind.replace("-", " "));
    });
    const [a, b] = figures.map(wellKnownText);
    say("command", `overlap2d relate '${a}' '${b}'`);
    this.#stage.redraw();
  }

  /** @param {number} which @param {Figure} figure @param {unknown} [gesture] for Undo */
  #edit(which, figure, gesture) {
    try {
      if (figure.numbers.some((number) => Math.abs(number) > FARTHEST)) {
        throw new Error(`the page ends at ±${FARTHEST}`);
      }
      const figures = this.#figures.map((old, i) => (i === which ? figure : old));
      const verdict = judge(figures);
      if (writeFigure(figure) !== writeFigure(this.#figures[which])) this.#undo.mark(gesture);
      this.#show(figures, verdict);
    } catch (error) {
      this.#show(this.#figures);
      const crossings = crossingsOf(figure);
      this.#refusal = { figure, crossings };
      say("refusal", `Not there: ${messageOf(error)}.`);
      // The words keep out of the way of the mark.
      const isHigh = crossings.some((at) => this.#stage.toPixel(at).y < this.#stage.height / 2);
      byId("refusal").classList.toggle("low", isHigh);
    }
  }

  /** @param {number} which @param {KeyboardEvent} event */
  #nudge(which, event) {
    const by = arrowOf(event, this.#snap.checked ? SNAP_GRID : FINE_KEY_STEP);
    if (!by) return;
    event.preventDefault();
    const figure = this.#figures[which];
    const place = [...this.#holders[which].children].findIndex((grip) => grip === event.target);
    const handle = handlesOf(figure)[place - 1];
    if (handle?.job !== "turn")
      return this.#edit(which, dragged(figure, handle, by, this.#grid), event.target);
    const turn = Math.sign(by.y - by.x) * (this.#snap.checked ? SNAP_DEGREES : 1);
    this.#edit(which, turnedTo(figure, frameOf(figure).degrees + turn), event.target);
  }

  /**
   * The nearest handle within reach, else the figure whose letter or body is there.
   * @param {Vec2} at @param {number} reach
   */
  #pick(at, reach) {
    const [nearest] = this.#figures
      .flatMap((figure, which) => handlesOf(figure).map((handle) => ({ which, handle })))
      .map((one) => ({ ...one, gap: distance(point(one.handle.at), point(at)).length }))
      .sort((first, second) => first.gap - second.gap);
    // What is covered goes first, since there is nowhere else to take hold of it.
    const order = this.#verdict.relation === "contains" ? [1, 0] : [0, 1];
    const tags = tagPlaces(this.#figures, this.#stage.scale);
    const tagReach = TAG_RADIUS / this.#stage.scale;
    const which =
      order.find((i) => distance(point(tags[i]), point(at)).length <= tagReach) ??
      order.find((i) => distanceTo(this.#figures[i], at) <= reach);
    const isPoint = which !== undefined && this.#figures[which].kind === "point";
    if (nearest?.gap <= reach && !isPoint) return nearest;
    return which === undefined ? undefined : { which, handle: undefined };
  }

  /** @param {Vec2} at @param {number} reach */
  offers(at, reach) {
    return Boolean(this.#pick(at, reach));
  }

  /** @param {Vec2} from @param {number} reach @returns {Drag | undefined} */
  grab(from, reach) {
    const picked = this.#pick(from, reach);
    if (!picked) return undefined;
    const { which, handle } = picked;
    const [figure, gesture] = [this.#figures[which], Symbol()];
    return {
      move: (to) => {
        const by = { x: to.x - from.x, y: to.y - from.y };
        this.#edit(which, dragged(figure, handle, by, this.#grid), gesture);
      },
      drop: () => {
        this.save();
        /** @type {HTMLElement} */ (this.#holders[which].firstChild).focus();
      },
    };
  }

  draw() {
    drawRelation(this.#stage, this.#figures, this.#verdict, heartOf(this.#figures[0]));
    if (this.#refusal) drawRefusal(this.#stage, this.#refusal);
    const tags = tagPlaces(this.#figures, this.#stage.scale);
    this.#holders.forEach((holder, i) =>
      placeGrips(this.#stage, holder, this.#figures[i], NAMES[i], tags[i]),
    );
  }
}
