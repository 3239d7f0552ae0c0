// Marks that both pictures use. Everything is in pixels.

/** @import { Vec2 } from "./bindings/js/index.js" */

/** @param {Vec2[]} points */
export function lineThrough(points) {
  const path = new Path2D();
  for (const { x, y } of points) path.lineTo(x, y);
  return path;
}

/** @param {Vec2} centre @param {number} radius */
export function disc({ x, y }, radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/**
 * @param {CanvasRenderingContext2D} pen @param {Path2D} path
 * @param {{ fill?: string, stroke?: string, width?: number, dashes?: number[] }} style
 */
export function paint(pen, path, { fill, stroke, width = 1, dashes = [] }) {
  if (fill) {
    pen.fillStyle = fill;
    pen.fill(path);
  }
  if (stroke) {
    Object.assign(pen, { strokeStyle: stroke, lineWidth: width, lineJoin: "round" });
    pen.lineCap = "round";
    pen.setLineDash(dashes);
    pen.stroke(path);
  }
}
