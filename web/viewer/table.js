// The findings, with their filters.
import { GRADES } from "./data.js";
import { badge, button, counted, element } from "./dom.js";
import { clamp } from "./vectors.js";
/** @import { Finding, Part } from "./data.js" */

/** Rows are made as they are reached, so that thousands of findings load at once. */
const ROWS_AT_A_TIME = 100;
/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: 1e9, Home: -1e9 };

/** @param {Part} part */
function namesOf({ name, nodeName, meshName, material, groups = [], otherNodes = [] }) {
  return [name, nodeName, meshName, material, ...groups, ...otherNodes];
}

export class FindingTable {
  /** @type {Finding[]} */
  listed = [];
  /** @type {?Finding} */
  chosen = null;
  /** Of `listed`, at the first row. */
  first = 0;

  /**
   * @param {Finding[]} findings
   * @param {(finding: ?Finding) => void} choose
   * @param {(findings: Finding[]) => void} list Hears which pass the filters.
   */
  constructor(findings, choose, list) {
    this.findings = findings;
    this.onChoose = choose;
    this.onList = list;
    this.grades = new Map(
      GRADES.map((grade) => [grade, element("input", { type: "checkbox", checked: "" })]),
    );
    this.kind = element(
      "select",
      { "aria-label": "Kind" },
      element("option", { value: "" }, "All kinds"),
    );
    for (const kind of new Set(findings.map((finding) => finding.kind))) {
      this.kind.append(element("option", {}, kind));
    }
    const hint = "Node, mesh or material";
    this.search = element("input", { type: "search", placeholder: hint, "aria-label": hint });
    const filters = element(
      "div",
      { class: "filters" },
      this.gradeFilters(),
      this.kind,
      this.search,
    );
    filters.oninput = () => this.filter();
    filters.hidden = findings.length === 0;

    this.body = element("tbody", {});
    const headings = ["No.", "Severity", "Finding", "Faces"].map((text) => element("th", {}, text));
    const head = element("thead", {}, element("tr", {}, ...headings));
    this.table = element(
      "table",
      { role: "grid", tabindex: "0", "aria-label": "Findings" },
      head,
      this.body,
    );
    this.table.onkeydown = (event) => this.press(event);
    this.scroller = element("div", { class: "rows" }, this.table);
    if (findings.length === 0)
      this.scroller.append(element("p", { class: "empty" }, "No findings"));
    this.scroller.onscroll = () => this.extend();
    this.tally = element("span", { role: "status" });
    this.reset = button("Show all", "Show all (Esc)", () => this.showAll());
    const caption = element("p", { class: "caption" }, this.tally, this.reset);
    caption.hidden = findings.length === 0;
    this.root = element("section", { class: "pane findings" }, filters, this.scroller, caption);
  }

  gradeFilters() {
    const chips = element("div", { class: "chips" });
    for (const [grade, box] of this.grades) {
      const count = this.findings.filter((finding) => finding.grade === grade).length;
      if (count > 0) chips.append(element("label", {}, box, badge(grade), counted(count)));
    }
    return chips;
  }

  filter() {
    const wanted = this.search.value.trim().toLowerCase();
    const matches = (/** @type {?string} */ name) => name?.toLowerCase().includes(wanted);
    this.listed = this.findings.filter(
      ({ grade, kind, parts }) =>
        this.grades.get(grade)?.checked &&
        (!this.kind.value || kind === this.kind.value) &&
        (!wanted || parts.some((part) => namesOf(part).some(matches))),
    );
    const errorsIn = (/** @type {Finding[]} */ some) =>
      some.filter((one) => one.grade === "error").length;
    const hidden = errorsIn(this.findings) - errorsIn(this.listed);
    this.tally.textContent =
      `${counted(this.listed.length)} of ${counted(this.findings.length, "finding")}` +
      (hidden > 0 ? ` · ${counted(hidden, "error")} hidden` : "");
    this.reset.hidden = this.listed.length === this.findings.length;
    this.table.hidden = this.listed.length === 0;
    this.startAt(0);
    this.onList(this.listed);
    if (this.chosen && !this.listed.includes(this.chosen)) this.onChoose(null);
    else this.choose(this.chosen);
  }

  clearFilters() {
    for (const box of this.grades.values()) box.checked = true;
    this.kind.value = this.search.value = "";
    this.filter();
  }

  showAll() {
    this.clearFilters();
    this.onChoose(null);
  }

  /** @param {number} first */
  startAt(first) {
    this.first = first;
    this.body.replaceChildren(...this.rowsFrom(first, first + ROWS_AT_A_TIME));
    this.scroller.scrollTop = 0;
  }

  /** Adds rows at whichever end is near. */
  extend() {
    const { scroller, body } = this;
    const end = this.first + body.rows.length;
    const height = scroller.scrollHeight;
    if (height - scroller.scrollTop < 2 * scroller.clientHeight) {
      body.append(...this.rowsFrom(end, end + ROWS_AT_A_TIME));
    } else if (this.first > 0 && scroller.scrollTop < scroller.clientHeight) {
      const first = Math.max(this.first - ROWS_AT_A_TIME, 0);
      body.prepend(...this.rowsFrom(first, this.first));
      this.first = first;
      scroller.scrollTop += scroller.scrollHeight - height;
    }
  }

  /** @param {number} first @param {number} end */
  rowsFrom(first, end) {
    return this.listed.slice(first, end).map((finding) => {
      const facts = [finding.reason, finding.cause, finding.measures].filter(Boolean).join(", ");
      const row = element(
        "tr",
        { id: `ov2-finding-${finding.number}`, "aria-selected": String(finding === this.chosen) },
        element("td", {}, String(finding.number)),
        element("td", {}, badge(finding.grade)),
        element(
          "td",
          {},
          element("div", {}, element("b", {}, finding.kind), " ", finding.where),
          element("div", { class: "faint" }, facts),
        ),
        element("td", {}, counted(finding.faces)),
      );
      row.onclick = () => this.onChoose(finding);
      return row;
    });
  }

  /** @param {?Finding} finding */
  choose(finding) {
    this.chosen = finding;
    this.body.querySelector('[aria-selected="true"]')?.setAttribute("aria-selected", "false");
    this.table.removeAttribute("aria-activedescendant");
    const index = finding ? this.listed.indexOf(finding) : -1;
    if (index < 0) return;
    if (!this.body.rows[index - this.first]) this.startAt(Math.max(index - ROWS_AT_A_TIME / 2, 0));
    const row = this.body.rows[index - this.first];
    row.setAttribute("aria-selected", "true");
    // scrollIntoView would also move whatever holds the viewer, such as a notebook.
    const [box, port] = [row, this.scroller].map((one) => one.getBoundingClientRect());
    const above = box.top - port.top - (this.table.tHead?.offsetHeight ?? 0);
    this.scroller.scrollTop += Math.min(above, Math.max(box.bottom - port.bottom, 0));
    this.table.setAttribute("aria-activedescendant", row.id);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (!(event.key in KEY_STEPS)) return;
    event.preventDefault();
    this.step(KEY_STEPS[event.key]);
  }

  /** @param {number} rows */
  step(rows) {
    const index = this.chosen ? this.listed.indexOf(this.chosen) : -1;
    const finding = this.listed[clamp(index + rows, 0, this.listed.length - 1)];
    if (finding && finding !== this.chosen) this.onChoose(finding);
  }
}
