// A pane with a WebGL canvas under a 2D one, and a camera that gestures and flights move.
import { button, element } from "./dom.js";

/**
 * @typedef {object} Actor
 * @property {() => void} draw
 * @property {(x: number, y: number, sideways: boolean) => void} drag By so many pixels.
 * @property {(factor: number, about?: number[]) => void} zoom About a pixel, if one is given.
 * @property {(pixel: number[]) => void} click
 * @property {() => void} fit
 */

const FLIGHT_MILLISECONDS = 550;
const LONGEST_CLICK = 5;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [40, 0], ArrowRight: [-40, 0], ArrowUp: [0, 40], ArrowDown: [0, -40] };

export class Stage {
  /** What the numbers mean is up to the actor. @type {number[]} */
  camera = [];
  /** @type {?{from: number[], to: number[], start: number}} */
  flight = null;
  /** @type {Map<number, number[]>} */
  pointers = new Map();
  /** One that always has the same camera. @type {?Stage} */
  twin = null;
  travelled = 0;
  frame = 0;
  /** How many images are being decoded. */
  awaited = 0;
  drawnSize = "";

  /** @param {string} name @param {string} help @param {Actor} actor @param {boolean} antialias */
  constructor(name, help, actor, antialias) {
    this.actor = actor;
    this.canvas = element("canvas", {});
    this.overlay = element("canvas", { tabindex: "0", "aria-label": `${name}. ${help}` });
    this.caption = element("p", { class: "caption" }, help);
    this.bar = element("div", { class: "bar" }, element("h2", {}, name));
    const tools = element(
      "div",
      { class: "tools" },
      button("+", "Zoom in", () => actor.zoom(2)),
      button("−", "Zoom out", () => actor.zoom(0.5)),
      button("Fit", "Fit everything in the view", () => actor.fit()),
    );
    this.switches = element("div", { class: "switches" });
    const layers = [this.canvas, this.overlay, this.switches, tools];
    this.area = element("div", { class: "stage" }, ...layers);
    this.root = element("section", { class: "pane", "aria-label": name }, this.bar, this.area);
    this.root.append(this.caption);
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.overlay.getContext("2d"));
    this.gl = this.canvas.getContext("webgl2", { antialias, alpha: false, stencil: true });
    if (!this.gl) this.giveUp("This browser has no WebGL 2, which the picture needs.");
    this.canvas.addEventListener("webglcontextlost", () =>
      this.giveUp("The graphics card dropped the picture. Reload the page to get it back."),
    );
    this.resizes = new ResizeObserver(() => {
      if (this.drawnSize !== `${this.width} ${this.height}`) this.redraw();
    });
    this.resizes.observe(this.area);
    this.listen();
  }

  get width() {
    return Math.max(this.area.clientWidth, 1);
  }

  get height() {
    return Math.max(this.area.clientHeight, 1);
  }

  /** @param {string} why */
  giveUp(why) {
    this.gl = null;
    this.area.replaceChildren(element("p", { class: "empty" }, why));
  }

  /** A colour of the theme, as #rrggbb. @param {string} name */
  colour(name) {
    return getComputedStyle(this.root).getPropertyValue(`--${name}`).trim();
  }

  /** @param {string} name */
  rgb(name) {
    const digits = this.colour(name);
    return [1, 3, 5].map((at) => parseInt(digits.slice(at, at + 2), 16) / 255);
  }

  /** @param {number[]} camera */
  jumpTo(camera) {
    this.aim(camera, null);
  }

  /** @param {number[]} camera */
  flyTo(camera) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.jumpTo(camera);
    this.aim(this.camera, { from: this.camera, to: camera, start: performance.now() });
  }

  /** @param {number[]} camera @param {Stage["flight"]} flight */
  aim(camera, flight) {
    for (const stage of this.twin ? [this, this.twin] : [this]) {
      stage.camera = camera;
      stage.flight = flight;
      stage.redraw();
    }
  }

  redraw() {
    this.root.setAttribute("aria-busy", "true");
    this.frame ||= requestAnimationFrame(() => this.drawFrame());
  }

  /** @param {Promise<void>} work */
  redrawAfter(work) {
    this.awaited++;
    work.finally(() => {
      this.awaited--;
      this.redraw();
    });
  }

  drawFrame() {
    this.frame = 0;
    this.drawnSize = `${this.width} ${this.height}`;
    if (this.flight) {
      const { from, to, start } = this.flight;
      const time = Math.min((performance.now() - start) / FLIGHT_MILLISECONDS, 1);
      const left = 1 - time * time * (3 - 2 * time);
      this.camera = to.map((end, i) => end + (from[i] - end) * left);
      if (time < 1) this.redraw();
      else this.flight = null;
    }
    if (this.gl && this.root.offsetParent && getComputedStyle(this.root).visibility === "visible") {
      const [width, height] = [this.width, this.height].map((n) => Math.ceil(n * devicePixelRatio));
      for (const canvas of [this.canvas, this.overlay]) {
        if (canvas.width !== width) canvas.width = width;
        if (canvas.height !== height) canvas.height = height;
      }
      this.gl.viewport(0, 0, width, height);
      this.pen.setTransform(width / this.width, 0, 0, height / this.height, 0, 0);
      this.pen.clearRect(0, 0, this.width, this.height);
      this.actor.draw();
    }
    this.root.setAttribute("aria-busy", String(this.frame !== 0 || this.awaited > 0));
  }

  listen() {
    const { overlay, actor, pointers } = this;
    overlay.onpointerdown = (event) => {
      overlay.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
      this.travelled = pointers.size > 1 ? Infinity : 0;
    };
    overlay.onpointermove = (event) => this.movePointer(event);
    overlay.onpointercancel = (event) => pointers.delete(event.pointerId);
    overlay.onpointerup = (event) => {
      if (pointers.delete(event.pointerId) && this.travelled < LONGEST_CLICK) {
        actor.click([event.offsetX, event.offsetY]);
      }
    };
    overlay.oncontextmenu = (event) => event.preventDefault();
    overlay.onwheel = (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30);
      actor.zoom(Math.exp(-pixels / 400), [event.offsetX, event.offsetY]);
    };
    overlay.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key in ARROWS) actor.drag(...ARROWS[event.key], event.shiftKey);
      else if (event.key === "+" || event.key === "=") actor.zoom(1.5);
      else if (event.key === "-") actor.zoom(1 / 1.5);
      else if (event.key === "0") actor.fit();
      else return;
      event.preventDefault();
    };
  }

  /** @param {PointerEvent} event */
  movePointer(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    const now = [event.offsetX, event.offsetY];
    const [x, y] = [now[0] - last[0], now[1] - last[1]];
    const other = [...this.pointers.values()].find((pixel) => pixel !== last);
    this.pointers.set(event.pointerId, now);
    this.travelled += Math.hypot(x, y);
    if (!other) return this.actor.drag(x, y, event.shiftKey || event.buttons > 1);
    const spread = (/** @type {number[]} */ at) => Math.hypot(at[0] - other[0], at[1] - other[1]);
    this.actor.drag(x / 2, y / 2, true);
    const middle = [(now[0] + other[0]) / 2, (now[1] + other[1]) / 2];
    this.actor.zoom((spread(now) + 1) / (spread(last) + 1), middle);
  }

  close() {
    cancelAnimationFrame(this.frame);
    this.resizes.disconnect();
    this.gl?.getExtension("WEBGL_lose_context")?.loseContext();
  }
}
