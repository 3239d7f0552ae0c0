// Numbered markers on a picture, which can be clicked to choose their findings.
/** @import { Finding } from "./data.js" */
/** @import { Stage } from "./stage.js" */

const MOST_PINS = 12;
const PIN_RISE = 20;
const PIN_SPACING = 28;

export class Pins {
  /** @type {{finding: Finding, x: number, y: number}[]} */
  placed = [];

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** @param {number[]} pixel Of a pin's head. */
  at([x, y]) {
    const near = this.placed.find(
      (pin) => Math.hypot(pin.x - x, pin.y - PIN_RISE - y) < PIN_SPACING,
    );
    return near?.finding;
  }

  /**
   * Where pins would crowd, the chosen one wins, and then the worst.
   * @param {Finding[]} findings
   * @param {?Finding} chosen
   * @param {(finding: Finding) => number[]} pixelOf
   */
  draw(findings, chosen, pixelOf) {
    this.placed = [];
    for (const finding of chosen ? [chosen, ...findings] : findings) {
      const [x, y] = pixelOf(finding);
      const inView = x >= 0 && y >= 0 && x <= this.stage.width && y <= this.stage.height;
      if (inView && !this.at([x, y - PIN_RISE])) this.placed.push({ finding, x, y });
      if (this.placed.length === MOST_PINS) break;
    }
    const pen = this.stage.pen;
    const paper = this.stage.colour("paper");
    pen.font = "600 11px system-ui, sans-serif";
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.lineWidth = 4;
    pen.lineJoin = "round";
    for (const { finding, x, y } of [...this.placed].reverse()) {
      const text = String(finding.number);
      const half = Math.max(9, pen.measureText(text).width / 2 + 5);
      pen.beginPath();
      pen.roundRect(x - half, y - PIN_RISE - 9, 2 * half, 18, 9);
      pen.moveTo(x + 4, y - PIN_RISE + 7);
      pen.lineTo(x, y - 4);
      pen.lineTo(x - 4, y - PIN_RISE + 7);
      pen.strokeStyle = paper;
      pen.fillStyle = this.stage.colour(finding === chosen ? "ink" : finding.grade);
      pen.stroke();
      pen.fill();
      pen.fillStyle = `${this.stage.colour("ink")}40`; // for the contrast of its number
      pen.fill();
      pen.fillStyle = paper;
      pen.fillText(text, x, y - PIN_RISE + 0.5);
    }
  }
}
