// Shows one model's report. It needs theme.css and viewer.css, and nothing else of the page.
import { accountOfCheck, accountOfFinding } from "./details.js";
import { badge, counted, element } from "./dom.js";
import { SceneView } from "./scene_view.js";
import { UvView } from "./uv_view.js";
import { Workbench } from "./workbench.js";
/** @import { Finding, Pack, Report } from "./data.js" */
/** @import { ChoiceListener, Viewer } from "./workbench.js" */

/** @param {Pick<Report, "path" | "status" | "counts" | "profile" | "strict" | "file_warnings">} report */
export function headerOf({ path, status, counts, profile, strict, file_warnings = [] }) {
  const facts = Object.entries(counts ?? {}).map(([name, count]) =>
    element("li", {}, element("b", {}, counted(count)), ` ${name}`),
  );
  if (profile) {
    facts.push(element("li", {}, element("b", {}, profile), ` profile${strict ? ", strict" : ""}`));
  }
  const title = element("h1", {}, path);
  const warnings = file_warnings.map(({ message, more }) => {
    const rest = more > 0 ? ` (and ${counted(more)} more like it)` : "";
    return element("p", { class: "file-warning" }, badge("warning"), ` ${message}${rest}`);
  });
  return element("header", {}, badge(status), title, element("ul", {}, ...facts), ...warnings);
}

/**
 * @param {HTMLElement} parent In the document, with a height of its own.
 * @param {Pack} pack @param {ChoiceListener} onChoice
 * @returns {Viewer}
 */
export function showReport(parent, pack, onChoice) {
  const { findings, layouts, shapes, error } = pack.report;
  const root = element("div", { class: "ov2-viewer" }, headerOf(pack.report));
  parent.append(root);
  if (error !== null) {
    root.append(element("p", { class: "pane empty" }, `Not checked: ${error}`));
    return { choose: () => {}, close: () => root.remove() };
  }
  const pick = (/** @type {Finding} */ finding) => bench.pick(finding);
  const uv = layouts.length > 0 ? new UvView(pack, pick) : null;
  const space = shapes.length > 0 ? new SceneView(pack, pick) : null;
  const views = [uv, space].filter((view) => view !== null);
  /** @type {Workbench} */
  const bench = new Workbench(
    root,
    {
      findings,
      views,
      accountOf: (finding) => (finding ? accountOfFinding(pack, finding) : accountOfCheck(pack)),
      viewsOf: (finding) => (finding && space && !uv?.marks.has(finding) ? [space] : views),
      show: (finding) => views.forEach((view) => view.choose(finding)),
      list: (listed) => views.forEach((view) => view.list(listed)),
    },
    onChoice,
  );
  return bench;
}
