// Shows a model before and after it was mended, side by side and from one camera.
import { Pack } from "./data.js";
import { detailsOf } from "./details.js";
import { element } from "./dom.js";
import { SceneView } from "./scene_view.js";
import { FindingTable } from "./table.js";
import { headerOf } from "./viewer.js";
/** @import { Finding } from "./data.js" */

/**
 * @typedef {object} Story What report/fix/page.c writes. Findings are given by their indices.
 * @property {boolean} dryRun
 * @property {string} summary Empty if nothing was changed.
 * @property {{before: number, edits: string[]}[]} mended
 * @property {{after: number, before?: number, why: string}[]} left
 *
 * @typedef {object} Row One finding, as each of the two views marks it.
 * @property {?Finding} before
 * @property {Finding} after
 * @property {Finding} listed
 * @property {Pack} pack The one that has the listed finding's faces.
 */

/** @param {string[]} edits */
function sentenceOf(edits) {
  const text = edits.join("; ") || "an edit for another finding mended this one too";
  return `${text[0].toUpperCase()}${text.slice(1)}.`;
}

/** What is left comes first. @param {Pack} before @param {Pack} after @param {Story} story */
function rowsOf(before, after, story) {
  /** @type {Row[]} */
  const rows = [];
  for (const left of story.left) {
    const number = rows.length + 1;
    const found = after.report.findings[left.after];
    const listed = { ...found, number, advice: `${left.why} ${found.advice}` };
    const old = left.before === undefined ? null : before.report.findings[left.before];
    rows.push({ before: old && { ...old, number }, after: listed, listed, pack: after });
  }
  for (const mended of story.mended) {
    const old = { ...before.report.findings[mended.before], number: rows.length + 1 };
    /** @type {Finding} */
    const listed = { ...old, grade: "mended", advice: sentenceOf(mended.edits) };
    // Its faces may have other numbers now, so only its place is marked. The side that the audit
    // would change may not be the one that the plan did.
    listed.parts = old.parts.map((part) => ({ ...part, toChange: undefined }));
    rows.push({
      before: { ...old, parts: listed.parts },
      after: { ...listed, parts: [], source: before },
      listed,
      pack: before,
    });
  }
  return rows;
}

/** @param {Story} story */
function overviewOf({ summary, mended, left, dryRun }) {
  const heading = mended.length + left.length ? "What was done" : "Nothing to mend";
  const keys = [
    ["error", "Contested: it would fail the file"],
    ["mended", "Mended: the check finds nothing there now"],
  ].map(([name, text]) => element("li", {}, element("i", { class: `swatch ${name}` }), text));
  const hint = "Click a row or a numbered pin, and both views go to it.";
  return [
    element(
      "div",
      {},
      element("h2", {}, heading),
      element("p", {}, summary || "The model is unchanged."),
      element("p", { class: "faint" }, dryRun ? "This is a dry run: no model was written." : ""),
      element("p", { class: "faint" }, mended.length + left.length ? hint : ""),
    ),
    element("ul", {}, ...keys),
  ];
}

/**
 * @param {HTMLElement} parent In the document.
 * @param {Uint8Array} beforeBytes @param {Uint8Array} afterBytes Packs with one origin.
 * @param {Story} story
 */
export function showFix(parent, beforeBytes, afterBytes, story) {
  const [before, after] = [new Pack(beforeBytes), new Pack(afterBytes)];
  const rows = rowsOf(before, after, story);
  const rowOf = (/** @type {Finding} */ finding) => rows[finding.number - 1];
  const views = [new SceneView(before, choose, "Before"), new SceneView(after, choose, "After")];
  views.forEach((view, index) => {
    const other = views[1 - index];
    view.stage.twin = other.stage;
    view.look.addEventListener("change", () => {
      other.look.value = view.look.value;
      other.stage.redraw();
    });
  });
  const table = new FindingTable(
    rows.map((row) => row.listed),
    choose,
    (listed) => {
      views[0].list(listed.flatMap((finding) => rowOf(finding).before ?? []));
      views[1].list(listed.map((finding) => rowOf(finding).after));
    },
  );
  const details = element(
    "section",
    { class: "pane details", "aria-live": "polite", tabindex: "0" },
    ...overviewOf(story),
  );

  /** @param {?Finding} finding */
  function choose(finding) {
    const row = finding && rowOf(finding);
    table.choose(row && row.listed);
    details.replaceChildren(...(row ? detailsOf(row.pack, row.listed) : overviewOf(story)));
    views[0].choose(row && row.before);
    views[1].choose(row && row.after);
  }

  const [from, to] = [before.report.path, after.report.path];
  const header = headerOf({
    path: from === to ? from : `${from} → ${to}`,
    status: after.report.status,
    counts: { mended: story.mended.length, left: story.left.length },
  });
  const panes = element("div", { class: "views" }, ...views.map((view) => view.stage.root));
  const report = element("div", { class: "report" }, table.root, panes, details);
  const root = element("div", { class: "ov2-viewer" }, header, report);
  root.onkeydown = (event) => {
    if (event.key === "Escape") choose(null);
  };
  parent.append(root);
  table.filter();
  views[0].start();
  matchMedia("(prefers-color-scheme: dark)").onchange = () =>
    views.forEach((view) => view.stage.redraw());
}
