// The list of findings, the views and the words about the chosen one, laid out for the room there
// is. Where that is little, tabs show the list or one view, and the words stay under them.
import { button, counted, element } from "./dom.js";
import { FindingTable } from "./table.js";
/** @import { Finding } from "./data.js" */
/** @import { SceneView } from "./scene_view.js" */
/** @import { UvView } from "./uv_view.js" */

/**
 * @typedef {object} Account
 * @property {HTMLElement} heading
 * @property {HTMLElement[]} words
 *
 * @typedef {object} Exhibit What a workbench shows.
 * @property {Finding[]} findings
 * @property {(UvView | SceneView)[]} views
 * @property {(finding: ?Finding) => Account} accountOf
 * @property {(finding: ?Finding) => (UvView | SceneView)[]} viewsOf Those that show it, best first.
 * @property {(finding: ?Finding) => void} show In the views.
 * @property {(findings: Finding[]) => void} list Hears which pass the filters.
 *
 * @typedef {object} Viewer
 * @property {(number: number) => void} choose By its number; for any other, none.
 * @property {() => void} close Removes it, and frees what it holds of the graphics card.
 *
 * @typedef {(number: number) => void} ChoiceListener It hears 0 for none.
 */

export class Workbench {
  listening = new AbortController();
  heading = element("div", { class: "heading" });
  words = element("div", { class: "words", tabindex: "0" });
  position = element("span", { class: "faint" });

  /**
   * @param {HTMLElement} root In the document.
   * @param {Exhibit} exhibit @param {ChoiceListener} onChoice
   */
  constructor(root, exhibit, onChoice) {
    this.root = root;
    this.exhibit = exhibit;
    this.onChoice = onChoice;
    this.table = new FindingTable(
      exhibit.findings,
      (finding) => this.pick(finding),
      (listed) => {
        exhibit.list(listed);
        this.showPosition();
      },
    );
    this.previous = button("‹", "Previous finding", () => this.table.step(-1));
    this.next = button("›", "Next finding", () => this.table.step(1));
    this.letGo = button("×", "Choose none", () => this.pick(null));
    const steps = [this.previous, this.position, this.next, this.letGo];
    const stepper = element("div", { class: "stepper" }, ...steps);
    stepper.hidden = exhibit.findings.length === 0;
    const top = element("div", { class: "top" }, this.heading, stepper);
    const details = element("section", { class: "pane details" }, top, this.words);
    this.heading.ariaLive = this.words.ariaLive = "polite";

    const stages = exhibit.views.map((view) => view.stage.root);
    this.tabs = new Map(
      [this.table.root, ...stages].map((pane) => {
        const name = pane.ariaLabel ?? "List";
        return [pane, button(name, `Show: ${name}`, () => this.bringForward(pane))];
      }),
    );
    const tabs = element("div", { class: "tabs" }, ...this.tabs.values());
    const views = element("div", { class: "views" }, ...stages);
    root.append(element("div", { class: "report" }, tabs, this.table.root, views, details));
    this.listen();
    this.bringForward(
      exhibit.findings.length ? this.table.root : (stages.at(-1) ?? this.table.root),
    );
    this.tell(null);
    this.table.filter();
    for (const view of exhibit.views) view.start();
  }

  listen() {
    const { signal } = this.listening;
    const redraw = () => this.exhibit.views.forEach((view) => view.stage.redraw());
    this.darkness = matchMedia("(prefers-color-scheme: dark)");
    this.darkness.addEventListener("change", redraw, { signal });
    addEventListener("resize", redraw, { signal });
    /** @param {KeyboardEvent} event */
    const press = (event) => {
      if (event.key === "Escape" && this.root.offsetParent) this.table.showAll();
    };
    document.addEventListener("keydown", press, { signal });
  }

  /** It matters only where there are tabs. @param {HTMLElement} front */
  bringForward(front) {
    for (const [pane, tab] of this.tabs) {
      pane.classList.toggle("behind", pane !== front);
      tab.setAttribute("aria-pressed", String(pane === front));
    }
    for (const view of this.exhibit.views) view.stage.redraw();
  }

  showPosition() {
    const { listed, chosen } = this.table;
    const index = chosen ? listed.indexOf(chosen) : -1;
    this.position.textContent = index < 0 ? "" : `${counted(index + 1)}/${counted(listed.length)}`;
    this.previous.ariaDisabled = String(index <= 0);
    this.next.ariaDisabled = String(index + 1 >= listed.length);
    this.letGo.hidden = !chosen;
  }

  /** @param {?Finding} finding */
  tell(finding) {
    const { heading, words } = this.exhibit.accountOf(finding);
    this.heading.replaceChildren(heading);
    this.words.replaceChildren(...words);
    this.words.scrollTop = 0;
    this.showPosition();
  }

  /** The panes take their sizes before the views frame anything. @param {?Finding} finding */
  show(finding) {
    const { exhibit, table } = this;
    const useful = exhibit.viewsOf(finding).map((view) => view.stage.root);
    // The view that is in front stays there, as long as the choice is among the same ones.
    const isKept =
      useful.every((pane) => !pane.hidden) &&
      useful.some((pane) => !pane.classList.contains("behind"));
    for (const [pane, tab] of this.tabs) {
      pane.hidden = tab.hidden = pane !== table.root && !useful.includes(pane);
    }
    this.root.classList.toggle("has-chosen", Boolean(finding));
    if (!finding) this.bringForward(table.root);
    else if (!isKept) this.bringForward(useful[0] ?? table.root);
    table.choose(finding);
    this.tell(finding);
    exhibit.show(finding);
  }

  /** The user's own choice. @param {?Finding} finding */
  pick(finding) {
    this.show(finding);
    this.onChoice(finding?.number ?? 0);
  }

  /** @param {number} number */
  choose(number) {
    const finding = this.exhibit.findings[number - 1] ?? null;
    if (finding === this.table.chosen) return;
    if (finding && !this.table.listed.includes(finding)) this.table.clearFilters();
    this.show(finding);
  }

  close() {
    this.listening.abort();
    for (const view of this.exhibit.views) view.close();
    this.root.remove();
  }
}
