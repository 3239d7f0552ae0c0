// Shows one model's report. It needs theme.css and viewer.css, and nothing else of the page.
import { Pack } from "./data.js";
import { detailsOf, legendOf } from "./details.js";
import { badge, counted, element } from "./dom.js";
import { SceneView } from "./scene_view.js";
import { FindingTable } from "./table.js";
import { UvView } from "./uv_view.js";
/** @import { Finding, Report } from "./data.js" */

/** @param {Pick<Report, "path" | "status" | "counts" | "file_warnings">} report */
export function headerOf({ path, status, counts, file_warnings = [] }) {
  const facts = Object.entries(counts ?? {}).map(([name, count]) =>
    element("li", {}, element("b", {}, counted(count)), ` ${name}`),
  );
  const title = element("h1", { title: path }, path);
  const warnings = file_warnings.map(({ message, more }) => {
    const rest = more > 0 ? ` (and ${counted(more)} more like it)` : "";
    return element("p", { class: "file-warning" }, badge("warning"), ` ${message}${rest}`);
  });
  return element("header", {}, badge(status), title, element("ul", {}, ...facts), ...warnings);
}

/** @param {HTMLElement} root @param {Pack} pack @returns {() => void} */
function showFindings(root, pack) {
  const { findings, layouts, shapes } = pack.report;
  const details = element("section", {
    class: "pane details",
    "aria-live": "polite",
    tabindex: "0",
  });
  /** @type {(UvView | SceneView)[]} */
  const views = [];
  if (layouts.length > 0) views.push(new UvView(pack, choose));
  if (shapes.length > 0) views.push(new SceneView(pack, choose));
  const table = new FindingTable(findings, choose, (listed) => {
    for (const view of views) view.list(listed);
  });

  /** @param {?Finding} finding */
  function choose(finding) {
    table.choose(finding);
    details.replaceChildren(...(finding ? detailsOf(pack, finding) : legendOf(pack)));
    for (const view of views) view.choose(finding);
  }

  const panes = element("div", { class: "views" }, ...views.map((view) => view.stage.root));
  root.append(element("div", { class: "report" }, table.root, panes, details));
  root.onkeydown = (event) => {
    if (event.key === "Escape") choose(null);
  };
  details.append(...legendOf(pack));
  table.filter();
  for (const view of views) view.start();

  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.onchange = () => views.forEach((view) => view.stage.redraw());
  return () => {
    dark.onchange = null;
    for (const view of views) view.stage.close();
  };
}

/**
 * @param {HTMLElement} parent In the document.
 * @param {Uint8Array} bytes What pack_for_viewer wrote.
 * @returns {() => void} Removes the viewer, and frees what it holds of the graphics card.
 */
export function showReport(parent, bytes) {
  const pack = new Pack(bytes);
  const root = element("div", { class: "ov2-viewer" }, headerOf(pack.report));
  parent.append(root);
  const error = pack.report.error;
  if (error !== null) root.append(element("p", { class: "pane empty" }, `Not checked: ${error}`));
  const close = error === null ? showFindings(root, pack) : null;
  return () => {
    close?.();
    root.remove();
  };
}
