// Shows a model before and after it was mended, side by side and from one camera.
import { accountOfFinding, legendOf } from "./details.js";
import { element } from "./dom.js";
import { SceneView } from "./scene_view.js";
import { headerOf } from "./viewer.js";
import { Workbench } from "./workbench.js";
/** @import { Finding, Pack } from "./data.js" */
/** @import { ChoiceListener, Viewer } from "./workbench.js" */

/**
 * @typedef {object} Story What report/fix/page.c writes. Findings are given by their indices.
 * @property {boolean} dryRun
 * @property {string} summary Empty if nothing was changed.
 * @property {number} largestMove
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
    // A surface that was lifted must not be taken for something in the way, and be cut.
    old.gap = (old.gap ?? 0) + story.largestMove;
    /** @type {Finding} */
    const listed = { ...old, grade: "mended", advice: sentenceOf(mended.edits) };
    // Its faces may have other numbers now, so only its place is marked. The side that the audit
    // would change may not be the one that the plan did.
    listed.parts = old.parts.map((part) => ({ ...part, toChange: undefined }));
    rows.push({
      before: { ...old, parts: listed.parts, partsWithSides: old.parts },
      after: { ...listed, parts: [], source: before },
      listed,
      pack: before,
    });
  }
  return rows;
}

/** @param {Story} story */
function accountOfStory({ summary, mended, left, dryRun }) {
  const hasRows = mended.length + left.length > 0;
  const said = element(
    "div",
    {},
    element("p", {}, summary || "The model is unchanged."),
    element("p", { class: "faint" }, dryRun ? "This is a dry run: no model was written." : ""),
    element(
      "p",
      { class: "faint" },
      hasRows ? "Choose a row or a pin, and both views go to it." : "",
    ),
  );
  const legend = legendOf([
    ["error", "Contested: it would fail the file"],
    ["mended", "Mended: the check finds nothing there now"],
  ]);
  return {
    heading: element("h2", {}, hasRows ? "What was done" : "Nothing to mend"),
    words: [said, legend],
  };
}

/**
 * @param {HTMLElement} parent In the document.
 * @param {Pack} before @param {Pack} after With one origin.
 * @param {Story} story @param {ChoiceListener} onChoice
 * @returns {Viewer}
 */
export function showFix(parent, before, after, story, onChoice) {
  const rows = rowsOf(before, after, story);
  const rowOf = (/** @type {Finding} */ finding) => rows[finding.number - 1];
  const pick = (/** @type {Finding} */ finding) => bench.pick(rowOf(finding).listed);
  const views = [new SceneView(before, pick, "Before"), new SceneView(after, pick, "After")];
  views.forEach((view, index) => {
    view.twin = views[1 - index];
    view.stage.twin = view.twin.stage;
  });
  const [from, to] = [before.report.path, after.report.path];
  const header = headerOf({
    ...after.report,
    path: from === to ? from : `${from} → ${to}`,
    counts: { mended: story.mended.length, left: story.left.length },
  });
  const root = element("div", { class: "ov2-viewer" }, header);
  parent.append(root);
  /** @type {Workbench} */
  const bench = new Workbench(
    root,
    {
      findings: rows.map((row) => row.listed),
      views,
      accountOf: (finding) =>
        finding ? accountOfFinding(rowOf(finding).pack, finding) : accountOfStory(story),
      viewsOf: () => views,
      show: (finding) => {
        views[0].choose(finding && rowOf(finding).before);
        views[1].choose(finding && rowOf(finding).after);
      },
      list: (listed) => {
        views[0].list(listed.flatMap((finding) => rowOf(finding).before ?? []));
        views[1].list(listed.map((finding) => rowOf(finding).after));
      },
    },
    onChoice,
  );
  return bench;
}
