// Many models at a glance: the worst first, each with the kinds of its findings.
import { badge, button, counted, element } from "./dom.js";
/** @import { Address } from "./address.js" */

/**
 * @typedef {object} Summary
 * @property {string} path
 * @property {string} status
 * @property {string} [why] It was not checked.
 * @property {{grade: string, kind: string, count: number}[]} tally A pair may come again.
 */

const STATUS_ORDER = ["failed", "unreadable", "passed", "skipped", "waiting"];
const COUNTED_GRADES = { error: "Errors", warning: "Warnings", note: "Notes" };

/** @param {Summary} summary @param {string} grade */
function countOf({ tally }, grade) {
  return tally.reduce((sum, entry) => sum + (entry.grade === grade ? entry.count : 0), 0);
}

/** The errors and warnings, by "grade kind", the errors first. @param {Summary} summary */
function kindsOf({ tally }) {
  /** @type {Map<string, number>} */
  const kinds = new Map();
  for (const { grade, kind, count } of tally) {
    const key = `${grade} ${kind}`;
    if (grade === "error" || grade === "warning") kinds.set(key, (kinds.get(key) ?? 0) + count);
  }
  return kinds;
}

/** @param {string} key @param {string} count */
function kindChip(key, count) {
  const [grade, kind] = key.split(" ");
  return element("span", { class: `badge ${grade}`, title: grade }, `${kind} ${count}`);
}

/** @param {Summary} a @param {Summary} b */
export function worstFirst(a, b) {
  return (
    STATUS_ORDER.indexOf(a.status) - STATUS_ORDER.indexOf(b.status) ||
    countOf(b, "error") - countOf(a, "error") ||
    countOf(b, "warning") - countOf(a, "warning")
  );
}

export class Overview {
  /** @type {Summary[]} */
  summaries = [];
  /** A grade, or "path". */
  order = "error";
  /** The key of the one kind that is listed, if any is. */
  kind = "";
  title = element("h1", {});
  statuses = element("ul", {});
  kinds = element("div", { class: "kinds", role: "group", "aria-label": "Kinds" });
  search = element("input", { type: "search", placeholder: "Path", "aria-label": "Path" });
  body = element("tbody", {});
  tally = element("p", { class: "caption", role: "status" });
  /** A row is made once, as a folder may have thousands. @type {WeakMap<Summary, HTMLElement>} */
  rows = new WeakMap();

  /** @param {Address} address @param {(path: string) => void} open */
  constructor(address, open) {
    this.address = address;
    this.open = open;
    this.headings = Object.entries({ path: "Model", ...COUNTED_GRADES }).map(([order, name]) => {
      const sort = button(name, `Sort by ${name.toLowerCase()}`, () => {
        this.order = order;
        this.list();
      });
      return element("th", { "data-order": order }, sort);
    });
    const head = element("thead", {}, element("tr", {}, ...this.headings));
    const table = element("table", { "aria-label": "Models" }, head, this.body);
    const filters = element("div", { class: "filters" }, this.kinds, this.search);
    const pane = element("section", { class: "pane" }, filters, table, this.tally);
    const header = element("header", {}, this.title, this.statuses);
    this.root = element("div", { class: "ov2-viewer overview" }, header, pane);
    this.search.oninput = () => this.list();
    this.root.onkeydown = (event) => {
      if (event.key === "Escape") this.clearFilters();
    };
  }

  clearFilters() {
    this.kind = this.search.value = "";
    this.list();
  }

  /** @param {Summary[]} summaries */
  update(summaries) {
    this.summaries = summaries;
    this.title.textContent = counted(summaries.length, "model");
    const statuses = STATUS_ORDER.flatMap((status) => {
      const count = summaries.filter((summary) => summary.status === status).length;
      return count ? [element("li", {}, element("b", {}, counted(count)), ` ${status}`)] : [];
    });
    this.statuses.replaceChildren(...statuses);
    /** @type {Map<string, number>} */
    const models = new Map();
    for (const key of summaries.flatMap((summary) => [...kindsOf(summary).keys()])) {
      models.set(key, (models.get(key) ?? 0) + 1);
    }
    const filters = [...models.keys()].sort().map((key) => {
      const filter = element("button", { type: "button", value: key });
      filter.append(kindChip(key, `in ${counted(models.get(key) ?? 0)}`));
      filter.onclick = () => {
        this.kind = this.kind === key ? "" : key;
        this.list();
      };
      return filter;
    });
    this.kinds.replaceChildren(...filters);
    this.list();
  }

  list() {
    const { order, kind, summaries } = this;
    const wanted = this.search.value.trim().toLowerCase();
    const listed = summaries.filter(
      (one) => one.path.toLowerCase().includes(wanted) && (!kind || kindsOf(one).has(kind)),
    );
    if (order === "path") listed.sort((a, b) => a.path.localeCompare(b.path, "en"));
    else listed.sort(worstFirst);
    if (order === "warning" || order === "note") {
      listed.sort((a, b) => countOf(b, order) - countOf(a, order));
    }
    for (const heading of this.headings) {
      const way = order === "path" ? "ascending" : "descending";
      heading.ariaSort = heading.dataset.order === order ? way : null;
    }
    for (const filter of this.kinds.querySelectorAll("button")) {
      filter.ariaPressed = String(filter.value === kind);
    }
    this.body.replaceChildren();
    for (const summary of listed) this.body.append(this.rows.get(summary) ?? this.rowOf(summary));
    this.tally.textContent = `${counted(listed.length)} of ${counted(summaries.length, "model")}`;
  }

  /** @param {Summary} summary */
  rowOf(summary) {
    const { path, status, why } = summary;
    const cut = path.lastIndexOf("/") + 1;
    const href = this.address.linkTo({ model: path });
    const link = element("a", { href }, path.slice(0, cut), element("b", {}, path.slice(cut)));
    const kinds = [...kindsOf(summary)].map(([key, count]) => kindChip(key, counted(count)));
    const facts = element("div", { class: "kinds" }, badge(status), ...kinds, why ?? "");
    const counts = Object.keys(COUNTED_GRADES).map((grade) => countOf(summary, grade));
    const cells = counts.map((count) => element("td", {}, count ? counted(count) : ""));
    const row = element("tr", {}, element("td", {}, link, facts), ...cells);
    row.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault(); // in a notebook's frame, the link would load the notebook
      this.open(path);
    };
    this.rows.set(summary, row);
    return row;
  }

  /** Puts the keyboard back where it was. @param {string | undefined} path */
  returnTo(path) {
    const summary = this.summaries.find((one) => one.path === path);
    (summary && this.rows.get(summary))?.querySelector("a")?.focus();
  }
}

/** The way from one model to the overview, or straight to another. */
export class ModelChooser {
  select = element("select", { "aria-label": "Model" });

  /** @param {(path: string | undefined) => void} open */
  constructor(open) {
    this.back = button("‹ All models", "All models", () => open(undefined));
    this.select.onchange = () => open(this.select.value);
    this.root = element("nav", { class: "ov2-models", hidden: "" }, this.back, this.select);
  }

  /** @param {Summary[]} summaries @param {string | undefined} path The one that is open. */
  update(summaries, path) {
    this.root.hidden = summaries.length < 2 || path === undefined;
    this.select.replaceChildren();
    for (const summary of this.root.hidden ? [] : [...summaries].sort(worstFirst)) {
      const errors = countOf(summary, "error");
      const text = `${summary.path} (${errors ? counted(errors, "error") : summary.status})`;
      this.select.append(element("option", { value: summary.path }, text));
    }
    this.select.value = path ?? "";
  }
}
