// What the Push apart tab says about its bodies.
import { counted } from "./viewer/dom.js";

/** @import { Member } from "./crowd.js" */
/** @import { Engine } from "./push_engine.js" */
/** @import { Mode } from "./push_worker.js" */

/** @type {Record<Mode, string>} */
export const MODE_HELP = {
  step: "Overlapping bodies move a little apart each frame, and stay where they end up.",
  solve: "A whole new layout in one call: after each edit, and each second of animation.",
  follow: "Each body glides to the free place nearest its dot, at times through others.",
};

/** @param {Engine} engine */
export function factsOf({ reply, failure }) {
  if (failure) return "nothing is being pushed";
  if (!reply) return "making the first layout";
  const facts = [counted(reply.pairs, "overlapping pair")];
  if (reply.unplaced.size) facts.push(`${counted(reply.unplaced.size)} with no room`);
  return facts.join(", ");
}

/** @param {Member | undefined} chosen @param {boolean} still */
export function describe(chosen, still) {
  if (!chosen) return "Choose a body to pin, resize or remove it.";
  const { text, kind, half, at, pinned } = chosen;
  const place = still || pinned ? `, at ${Math.round(at.x)}, ${Math.round(at.y)}` : "";
  return `${text || kind}, ${2 * half.x} × ${2 * half.y}${place}`;
}

/**
 * Where the user's edits went, and why some overlap will not go.
 * @param {Engine} engine @param {number} discarded
 */
export function explain({ reply, held, crowd, settings }, discarded) {
  const reasons = [];
  if (discarded)
    reasons.push(`These bodies are new. Undo brings back your ${counted(discarded, "edit")}.`);
  // A held body is pinned only until it is let go.
  const stuck = reply?.pinnedPairs.filter((ids) => !held || !ids.includes(held.id)) ?? [];
  if (stuck.length) {
    const onWall = stuck.every((ids) => ids.some((id) => id < 0));
    const result = onWall
      ? "one can lie across a wall. Move or unpin it"
      : "they can overlap. Move or unpin one";
    reasons.push(`Pinned bodies are never pushed, so ${result}.`);
  }
  if (reply?.unplaced.size) {
    const cures = [];
    if (settings.reach < Infinity) cures.push("raise Reach");
    if (settings.options.axes !== "both") cures.push("set Axes to both");
    if (!cures.length) cures.push("shrink or remove some");
    const sign = crowd.hasUnits
      ? "Plates of amber units are hidden"
      : "Amber bodies are left to overlap";
    reasons.push(`${sign}, as they have no room: ${cures.join(" or ")}.`);
  }
  return reasons.join(" ");
}
