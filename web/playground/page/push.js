// The Push apart tab: its scene, its controls and its frames.
import { counted } from "./viewer/dom.js";
import { clamp } from "./viewer/vectors.js";
import { byId, choices, inputById, say } from "./controls.js";
import { CONTENTS, Crowd } from "./crowd.js";
import { Editor } from "./push_editor.js";
import { Engine } from "./push_engine.js";
import { COUNTS, LEAST_ASPECT, MODES, MOST_ASPECT } from "./push_link.js";
import { countEdits, readLink, writeLink } from "./push_link.js";
import { Meter } from "./push_meter.js";
import { drawCrowd } from "./push_painter.js";
import { Settings } from "./push_settings.js";
import { MODE_HELP, describe, explain, factsOf } from "./push_words.js";
import { guardFromScrolls } from "./slider.js";
import { Stage } from "./stage.js";
import { Undo } from "./undo.js";

/** @import { Vec2 } from "./bindings/js/index.js" */
/** @import { Recipe } from "./crowd.js" */
/** @import { Scene } from "./push_link.js" */
/** @import { Mode, Reply } from "./push_worker.js" */

/** What choosing the nameplates sets, as a game would. */
const FOR_NAMEPLATES = { ride: "1", reach: "100" };

function welcomesMotion() {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export class PushTab {
  /** @type {Mode} */
  #mode = "follow";
  #playing = welcomesMotion();
  /** Those of a reply that has yet to be drawn. @type {Reply["times"] | undefined} */
  #times;
  #ticking = false;
  /** Whether the bodies may have moved on since the user's last change was saved. */
  #savesAtRest = false;
  /** How many edits the last new crowd cost, until there is another change. */
  #discarded = 0;
  #slider = inputById("count");
  #meter = new Meter();
  /** @type {Stage} */
  #stage = new Stage(byId("push-stage"), byId("push-zoom"), this);
  /** @type {Undo<Scene>} */
  #undo = new Undo(
    "push",
    () => this.#scene,
    (scene) => this.#goBackTo(scene),
  );
  /** @type {Editor} */
  #editor = new Editor(this.#stage, {
    engine: () => this.#engine,
    mark: (gesture) => this.#mark(gesture),
    refresh: () => this.#refresh(),
    commit: () => this.#commit(),
  });
  /** @type {Engine} */
  #engine;
  #settings;
  #showMode;
  #showContents;
  #save;

  /** @param {() => void} save puts the link in the address */
  constructor(save) {
    this.#save = save;
    this.#showMode = choices("mode", MODES, (mode) => {
      this.#mark();
      this.#mode = mode;
      this.#refresh();
      this.#commit();
    });
    this.#showContents = choices("contents", CONTENTS, (contents) => {
      this.#mark();
      if (contents === "nameplates") {
        this.#mode = "follow";
        this.#settings.change(FOR_NAMEPLATES);
      }
      this.#startAfresh({ contents });
      this.#commit();
    });
    this.#settings = new Settings((changes) => {
      this.#mark();
      this.#settings.change(changes);
      this.#engine.configure(this.#settings.values);
      this.#refresh();
      this.#commit();
    });
    this.#slider.max = String(COUNTS.length - 1);
    this.#slider.oninput = () => {
      this.#undo.mark(this.#slider);
      this.#startAfresh({ count: COUNTS[this.#slider.valueAsNumber] });
    };
    this.#slider.onchange = () => this.#commit();
    guardFromScrolls(this.#slider);
    byId("pause").onclick = () => {
      this.#playing = !this.#playing;
      this.#refresh();
      this.#commit();
    };
    byId("retry").onclick = () => this.#open(this.#scene);
    const count = this.#stage.width < 600 ? 20 : 60;
    this.#engine = this.#start(new Crowd({ contents: "labels", count, aspect: this.#aspect }));
    this.#stage.frame(this.#engine.crowd.bounds);
    this.link = writeLink(this.#scene, !this.#playing);
    this.#refresh();
  }

  get #aspect() {
    return clamp(this.#stage.width / this.#stage.height, LEAST_ASPECT, MOST_ASPECT);
  }

  /** @returns {Scene} */
  get #scene() {
    const { recipe, changes } = this.#engine.crowd;
    return { mode: this.#mode, settings: this.#settings.words, recipe, changes };
  }

  /** @param {URLSearchParams} fields */
  load(fields) {
    this.#savesAtRest = false; // which would write over a bad link, and clear its message
    const { paused, ...scene } = readLink(fields, this.#aspect);
    if (!this.#undo.isEmpty) this.#mark();
    if (paused !== undefined) this.#playing = !paused && welcomesMotion();
    this.#editor.chosen = undefined;
    this.#open(scene);
    this.#stage.frame(this.#engine.crowd.bounds);
    this.link = writeLink(scene, !this.#playing);
  }

  /** @param {unknown} [gesture] */
  #mark(gesture) {
    this.#undo.mark(gesture);
    this.#discarded = 0;
  }

  #commit(again = true) {
    this.link = writeLink(this.#scene, !this.#playing);
    this.#savesAtRest = again;
    this.#save();
  }

  /** @param {Partial<Recipe>} other */
  #startAfresh(other) {
    const { recipe, changes, ...rest } = this.#scene;
    this.#discarded ||= countEdits(changes);
    this.#open({ ...rest, recipe: { ...recipe, ...other, aspect: this.#aspect } });
  }

  /** @param {Scene} scene */
  #goBackTo(scene) {
    const { recipe, seconds } = this.#engine.crowd;
    // An animation that is playing goes on, and does not jump back.
    const goesOn = this.#playing && scene.recipe === recipe && scene.changes;
    this.#discarded = 0;
    this.#open(goesOn ? { ...scene, changes: { ...goesOn, seconds } } : scene);
    this.#commit();
  }

  /** A new worker does not have to wait for the old one's last solve. @param {Scene} scene */
  #open({ mode, settings, recipe, changes }) {
    const [crowd, { chosen }] = [new Crowd(recipe, changes), this.#editor];
    const isSame = recipe === this.#engine.crowd.recipe;
    this.#mode = mode;
    this.#settings.change(settings);
    this.#engine.stop();
    this.#engine = this.#start(crowd);
    this.#times = undefined;
    this.#editor.chosen = isSame ? crowd.members.find(({ id }) => id === chosen?.id) : undefined;
    if (!isSame) this.#stage.frame(crowd.bounds);
    this.#refresh();
  }

  /** @param {Crowd} crowd */
  #start(crowd) {
    this.#meter = new Meter();
    /** @param {Reply} reply */
    const onReply = ({ times }) => {
      this.#times = times;
      this.#stage.redraw();
    };
    return new Engine(crowd, this.#settings.values, onReply, () => this.#refresh());
  }

  /** Runs once a frame, until there is nothing to do. Any drawing starts it again. */
  #tick() {
    const engine = this.#engine;
    const runs = !byId("push").hidden && !engine.failure;
    if (runs) engine.advance(this.#mode, this.#playing);
    const still = !this.#playing && !this.#times && engine.isAtRest(this.#mode);
    if (runs && still && this.#savesAtRest && !engine.held) this.#commit(false);
    this.#report(still);
    this.#ticking = runs && !still;
    if (this.#ticking) requestAnimationFrame(() => this.#tick());
    else this.#meter.rest();
  }

  /** @param {boolean} still */
  #report(still) {
    const engine = this.#engine;
    const state = still ? "settled" : engine.reply && this.#playing ? "moving" : "pushing";
    say("push-state", engine.failure ? "stopped" : state);
    say("push-facts", factsOf(engine));
    say("chosen", describe(this.#editor.chosen, still));
    say("push-note", explain(engine, this.#discarded));
  }

  /** Brings the controls up to date. */
  #refresh() {
    const [{ crowd, failure }, { chosen }] = [this.#engine, this.#editor];
    this.#showMode(this.#mode);
    this.#showContents(crowd.recipe.contents);
    say("mode-help", MODE_HELP[this.#mode]);
    say("pause", this.#playing ? "Pause" : "Play");
    const count = counted(crowd.members.length);
    say("count-shown", count);
    this.#slider.valueAsNumber = COUNTS.indexOf(crowd.recipe.count);
    this.#slider.ariaValueText = count;
    say("pin", chosen?.pinned ? "Unpin" : "Pin");
    for (const id of ["pin", "remove"]) inputById(id).disabled = !chosen;
    byId("failure").hidden = !failure;
    say("failure-text", failure && `The worker failed: ${failure}`);
    this.#report(false);
    this.#stage.redraw();
  }

  /** @param {Vec2} at @param {number} reach */
  offers(at, reach) {
    return this.#editor.offers(at, reach);
  }

  /** @param {Vec2} from @param {number} reach */
  grab(from, reach) {
    return this.#editor.grab(from, reach);
  }

  extent() {
    return this.#engine.crowd.extent;
  }

  draw() {
    const started = performance.now();
    const { crowd, settings } = this.#engine;
    drawCrowd(this.#stage, crowd, { homes: this.#mode !== "step", walls: settings.hasWalls });
    this.#editor.draw();
    if (this.#times) this.#meter.record({ ...this.#times, drawing: performance.now() - started });
    this.#times = undefined;
    if (this.#ticking) return;
    this.#meter.rest();
    this.#tick();
  }
}
