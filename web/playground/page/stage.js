// A canvas with a camera. Drags go to the actor if it wants them, and otherwise move the camera.
import { button } from "./viewer/dom.js";
import { clamp } from "./viewer/vectors.js";
import { plainKey } from "./controls.js";

/** @import { Bounds, Vec2 } from "./bindings/js/index.js" */
/** @typedef {{ move: (to: Vec2) => void, drop: () => void }} Drag */

/**
 * Places are in the scene's units, with y up. `reach` is how near the pointer must come.
 * @typedef {object} Actor
 * @property {() => void} draw
 * @property {() => Bounds} extent what Fit shows
 * @property {(at: Vec2, reach: number) => boolean} offers whether there is something to drag
 * @property {(at: Vec2, reach: number) => Drag | undefined} grab
 */

const MARGIN = 14;
/** Leaves room for handles and letters. */
const FIT_MARGIN = 26;
/** In pixels: a press that strays less is a click, as fingers are never quite still. */
const SLOP = 3;
const [LEAST_ZOOM, MOST_ZOOM] = [0.25, 64];

export class Stage {
  #bounds = { low: { x: -1, y: -1 }, high: { x: 1, y: 1 } };
  #centre = { x: 0, y: 0 };
  #zoom = 1;
  #isStale = false;
  /** Where each pressed pointer is, in pixels. @type {Map<number, Vec2>} */
  #pointers = new Map();
  /** @type {Drag & { pointer: number, from?: Vec2 } | undefined} */
  #drag;

  /**
   * @param {HTMLElement} root which has a canvas
   * @param {HTMLElement} tools which gets the buttons @param {Actor} actor
   */
  constructor(root, tools, actor) {
    this.root = root;
    this.actor = actor;
    this.canvas = /** @type {HTMLCanvasElement} */ (root.querySelector("canvas"));
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.width = root.clientWidth;
    this.height = root.clientHeight;
    tools.append(
      button("−", "Zoom out", () => this.#zoomBy(0.5)),
      button("+", "Zoom in", () => this.#zoomBy(2)),
      button("Fit", "Fit the shapes in the view", () => this.#fit()),
    );
    new ResizeObserver(() => {
      if (!root.clientWidth) return; // in a hidden tab
      [this.width, this.height] = [root.clientWidth, root.clientHeight];
      this.redraw();
    }).observe(root);
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.redraw();
    this.#listen();
  }

  /** Pixels to a unit of the scene. */
  get scale() {
    return this.#zoom * this.#scaleFor(this.#bounds, MARGIN);
  }

  /** @param {Bounds} bounds @param {number} margin */
  #scaleFor({ low, high }, margin) {
    const [across, up] = [this.width, this.height].map((size) => Math.max(size - 2 * margin, 1));
    return Math.min(across / (high.x - low.x), up / (high.y - low.y));
  }

  /** What is in the picture. @returns {Bounds} */
  get seen() {
    return {
      low: this.toScene({ x: 0, y: this.height }),
      high: this.toScene({ x: this.width, y: 0 }),
    };
  }

  /** Whether any of it is in the picture. @param {Bounds} bounds */
  shows({ low, high }) {
    const { seen } = this;
    return low.x < seen.high.x && high.x > seen.low.x && low.y < seen.high.y && high.y > seen.low.y;
  }

  /** From the scene to pixels. */
  get view() {
    const { scale } = this;
    const left = this.width / 2 - this.#centre.x * scale;
    return new DOMMatrix([scale, 0, 0, -scale, left, this.height / 2 + this.#centre.y * scale]);
  }

  /** @param {Vec2} at @returns {Vec2} */
  toPixel(at) {
    return this.view.transformPoint(at);
  }

  /** @param {Vec2} pixel @returns {Vec2} */
  toScene(pixel) {
    const { x, y } = this.view.inverse().transformPoint(pixel);
    return { x, y };
  }

  /** A colour of the theme, as #rrggbb. @param {string} name */
  colour(name) {
    return getComputedStyle(this.root).getPropertyValue(`--${name}`).trim();
  }

  /** Sets the opening view, against which zooming is limited. @param {Bounds} bounds */
  frame(bounds) {
    this.#bounds = bounds;
    this.#look(bounds, 1);
  }

  #fit() {
    const extent = this.actor.extent();
    const zoom = this.#scaleFor(extent, FIT_MARGIN) / this.#scaleFor(this.#bounds, MARGIN);
    // A lone point has no size to fit.
    this.#look(extent, zoom === Infinity ? 1 : Math.min(zoom, MOST_ZOOM));
  }

  /** @param {Bounds} bounds @param {number} zoom */
  #look({ low, high }, zoom) {
    this.#centre = { x: (low.x + high.x) / 2, y: (low.y + high.y) / 2 };
    this.#zoom = zoom;
    this.redraw();
  }

  redraw() {
    if (this.#isStale) return;
    this.#isStale = true;
    requestAnimationFrame(() => {
      this.#isStale = false;
      const { canvas, pen } = this;
      const [width, height] = [this.width, this.height].map((n) => Math.ceil(n * devicePixelRatio));
      if (canvas.width !== width || canvas.height !== height)
        Object.assign(canvas, { width, height });
      pen.setTransform(width / this.width, 0, 0, height / this.height, 0, 0);
      pen.clearRect(0, 0, this.width, this.height);
      this.actor.draw();
    });
  }

  /** Moves the camera so that a place is at a pixel. @param {Vec2} at @param {Vec2} pixel */
  #hold(at, pixel) {
    const there = this.toScene(pixel);
    this.#centre = { x: this.#centre.x + at.x - there.x, y: this.#centre.y + at.y - there.y };
    this.redraw();
  }

  /** @param {number} factor */
  #zoomBy(factor, pixel = { x: this.width / 2, y: this.height / 2 }) {
    const at = this.toScene(pixel);
    this.#zoom = clamp(this.#zoom * factor, Math.min(LEAST_ZOOM, this.#zoom), MOST_ZOOM);
    this.#hold(at, pixel);
  }

  /** @param {PointerEvent} event @returns {[at: Vec2, reach: number]} */
  #aimOf(event) {
    return [this.toScene(pixelOf(event)), (event.pointerType === "touch" ? 20 : 9) / this.scale];
  }

  #listen() {
    const { canvas } = this;
    canvas.onpointerdown = (event) => {
      if (this.#drag) return;
      canvas.setPointerCapture(event.pointerId);
      const mayGrab = event.button === 0 && this.#pointers.size === 0;
      const drag = mayGrab && this.actor.grab(...this.#aimOf(event));
      if (drag) this.#drag = { ...drag, pointer: event.pointerId, from: pixelOf(event) };
      else this.#pointers.set(event.pointerId, pixelOf(event));
    };
    canvas.onpointermove = (event) => {
      if (this.#drag?.pointer === event.pointerId) this.#dragTo(pixelOf(event));
      else if (this.#pointers.has(event.pointerId)) this.#steer(event);
      else canvas.classList.toggle("grabs", this.actor.offers(...this.#aimOf(event)));
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      this.#pointers.delete(event.pointerId);
      if (this.#drag?.pointer !== event.pointerId) return;
      this.#drag.drop();
      this.#drag = undefined;
    };
    // Otherwise Chromium takes a quick drag for a fling, and swallows the next tap to stop it.
    canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    canvas.onwheel = (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30);
      this.#zoomBy(Math.exp(-pixels / 400), pixelOf(event));
    };
    this.root.parentElement?.addEventListener("keydown", (event) => {
      const factor = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 }[plainKey(event)];
      if (factor) this.#zoomBy(factor);
      if (plainKey(event) === "0") this.#fit();
    });
  }

  /** @param {Vec2} pixel */
  #dragTo(pixel) {
    const drag = this.#drag;
    if (!drag || (drag.from && Math.hypot(pixel.x - drag.from.x, pixel.y - drag.from.y) < SLOP))
      return;
    drag.from = undefined;
    drag.move(this.toScene(pixel));
  }

  /** One pointer slides the scene, and two pinch it. @param {PointerEvent} event */
  #steer(event) {
    const [last, now] = [/** @type {Vec2} */ (this.#pointers.get(event.pointerId)), pixelOf(event)];
    const other = [...this.#pointers.values()].find((pixel) => pixel !== last);
    this.#pointers.set(event.pointerId, now);
    const at = this.toScene(last);
    if (other) {
      const spread = (/** @type {Vec2} */ { x, y }) => Math.hypot(x - other.x, y - other.y) + 1;
      this.#zoomBy(spread(now) / spread(last));
    }
    this.#hold(at, now);
  }
}

/** @param {MouseEvent} event */
function pixelOf(event) {
  return { x: event.offsetX, y: event.offsetY };
}
