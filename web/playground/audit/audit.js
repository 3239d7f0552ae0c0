// The Audit tab: hands the user's files to a worker, and shows its report in the viewer of --html.
import { action, busyCard, faultCard, notCheckedCard, noticesOf, welcomeCard } from "./cards.js";
import { acceptDrops } from "./dropping.js";
import { MendBar } from "./mending.js";
import { Survey } from "./survey.js";
import { Address } from "./viewer/address.js";
import { Pack } from "./viewer/data.js";
import { element } from "./viewer/dom.js";
import { ModelChooser, Overview } from "./viewer/overview.js";
import { showReport } from "./viewer/viewer.js";
import { isImage, nameIn } from "./worker/names.js";
/** @import { Viewer } from "./viewer/workbench.js" */
/** @import { Job, Outcome } from "./worker/worker.js" */

/** @typedef {{job: Job, outcome: Outcome, finding: number}} Result */

const PROFILES = ["default", "bake", "lightmap", "render"]; // in the order of ov2_profile
const SAMPLE = "room.obj";

/** @param {string} name */
function addressOf(name) {
  return new URL(name, import.meta.url).href;
}

/** @param {string} name */
function loadStyle(name) {
  const link = element("link", { rel: "stylesheet", href: addressOf(name) });
  document.head.append(link);
  return new Promise((resolve) => (link.onload = link.onerror = resolve));
}

/** @param {Job} job */
function start(job) {
  const worker = new Worker(addressOf("worker/worker.js"), { type: "module" });
  worker.postMessage(job);
  return worker;
}

/** @param {Iterable<File>} files */
function byName(files) {
  return new Map([...files].map((file) => [file.name, file]));
}

async function fetchSample() {
  const response = await fetch(addressOf(SAMPLE));
  if (!response.ok) throw new Error(`${SAMPLE} did not load: ${response.status}`);
  return byName([new File([await response.blob()], SAMPLE)]);
}

class AuditTab {
  /** What is shown, or was until a check began. Cancel goes back to it. @type {?Result} */
  result = null;
  /** The last that lacked a file. It is remembered while others are shown. @type {?Result} */
  incomplete = null;
  /** @type {?Survey} */
  survey = null;
  /** @type {?Viewer} */
  viewer = null;
  /** @type {unknown} */
  awaited;
  /** The one in hand, or else that of the result. @type {Job | undefined} */
  latest;
  /** Ends the worker, or closes the viewer. */
  release = () => {};
  address = new Address("audit");
  /** Where a link pointed, until there are files to look for it in. */
  linked = this.address.read();
  overview = new Overview(this.address, (path) => this.open(path));
  models = new ModelChooser((path) => this.open(path));

  picker = element("input", { type: "file", multiple: "", hidden: "" });
  profiles = element("select", {}, ...PROFILES.map((name) => element("option", {}, name)));
  strict = element("input", { type: "checkbox", class: "strict" });
  notice = element("div", { class: "notice", role: "status" });
  mending = new MendBar(start);
  body = element("div", { class: "body", tabindex: "-1" });

  constructor() {
    const profile = element("label", {}, "Profile", this.profiles);
    const title = "Also fail what would not show, such as two surfaces that are drawn alike";
    const strict = element("label", { title }, this.strict, "Strict");
    const controls = [...this.openers(), this.models.root, profile, strict];
    const bar = element("div", { class: "toolbar" }, ...controls);
    const parts = [bar, this.notice, this.mending.root, this.body, this.picker];
    this.root = element("div", { class: "ov2-audit" }, ...parts);
    this.picker.onchange = () => {
      if (this.picker.files?.length) this.take(byName(this.picker.files));
      this.picker.value = ""; // so that a file can be picked again once it is mended
    };
    this.profiles.onchange = this.strict.onchange = () => {
      const { files, path } = this.latest ?? {};
      if (files) this.check(files, path);
    };
    addEventListener("hashchange", () => this.followAddress());
    // The playground writes a bare address as it comes back to this tab.
    new ResizeObserver(() => this.noteAddress()).observe(bar);
    acceptDrops(this.root, (files) => this.take(files));
    this.welcome();
  }

  openers() {
    return [
      action("Choose files…", "pick", () => this.picker.click()),
      action("Try a sample", "sample", () => this.take(fetchSample())),
    ];
  }

  /** @param {HTMLElement[]} content */
  show(...content) {
    this.release();
    this.release = () => {};
    this.viewer = null;
    if (this.root.querySelector(":is(.body, .mending):focus-within")) this.body.focus();
    this.mending.close();
    this.body.replaceChildren(...content);
    this.body.ariaBusy = "false";
    this.notice.textContent = "";
  }

  /** @param {HTMLElement} card */
  startOver(card) {
    this.result = null;
    this.latest = undefined;
    this.surveyFor(null);
    this.models.update([], undefined);
    this.show(card);
  }

  welcome() {
    this.startOver(welcomeCard(...this.openers()));
  }

  /** @param {Map<string, File> | Promise<Map<string, File>>} coming */
  async take(coming) {
    this.awaited = coming;
    try {
      const files = await coming;
      if (this.awaited !== coming) return; // a later drop overtook it
      if (files.size === 0) throw new Error("the folder is empty");
      const { result, incomplete } = this;
      if (result && [...files.keys()].every(isImage)) this.addTo(result, files);
      else if (incomplete?.outcome.error && files.has(incomplete.outcome.missing ?? "")) {
        this.addTo(incomplete, files);
      } else this.check(files, undefined, true);
    } catch (fault) {
      this.startOver(faultCard("Nothing was checked", /** @type {Error} */ (fault).message));
    }
  }

  /**
   * Where the files lay beside the model is not known, so they also go by their names alone.
   * @param {Result} result @param {Map<string, File>} files
   */
  addTo({ job }, files) {
    const loose = [...byName(files.values())].filter(
      ([name]) => isImage(name) || name === this.incomplete?.outcome.missing,
    );
    this.check(new Map([...job.files, ...files, ...loose]), job.path);
  }

  /**
   * The model that a drop with none of its own was probably meant for.
   * @param {Job} job @param {Outcome} outcome
   */
  meantFor({ files }, { models, packed }) {
    const { incomplete } = this;
    if (!incomplete || models.length > 0 || packed) return null;
    const hasIt = [...files.keys()].some((path) => nameIn(path) === incomplete.outcome.missing);
    return hasIt || incomplete === this.result ? incomplete : null;
  }

  /** @param {Map<string, File>} files @param {string | undefined} path */
  check(files, path, isNew = false, finding = 0) {
    const what = path ?? (files.size === 1 ? [...files.keys()][0] : `${files.size} files`);
    const cancel = action("Cancel", "cancel", () =>
      this.result ? this.present(this.result) : this.welcome(),
    );
    this.show(busyCard(what, cancel));
    this.body.ariaBusy = "true";
    /** @type {Job} */
    const job = { files, path, profile: this.profiles.selectedIndex, strict: this.strict.checked };
    this.latest = job;
    const worker = start(job);
    this.release = () => worker.terminate();
    worker.onerror = () => this.show(faultCard("Nothing was checked", "the reader did not load"));
    worker.onmessage = (/** @type {MessageEvent<Outcome>} */ { data: outcome }) => {
      const [earlier, linked] = [isNew && this.meantFor(job, outcome), this.linked];
      if (earlier) return this.addTo(earlier, files);
      const isLinked = linked?.model !== undefined && outcome.models.includes(linked.model);
      this.linked = null;
      if (isLinked && outcome.isList) return this.check(files, linked.model, false, linked.finding);
      job.path = outcome.isList ? undefined : outcome.path;
      this.present({ job, outcome, finding: isLinked ? (linked.finding ?? 0) : finding });
    };
  }

  /** @param {string | undefined} path Of one of the models, or none for the overview. */
  open(path, finding = 0, isStep = true) {
    if (!this.latest) return;
    if (isStep) this.address.write({ model: path }, true);
    this.check(this.latest.files, path, false, finding);
  }

  followAddress() {
    const place = this.address.read();
    const { result } = this;
    if (!place) return;
    if (!result) this.linked = place;
    else if (place.model === this.latest?.path) this.choose(place.finding ?? 0);
    else if (place.model ? result.outcome.models.includes(place.model) : this.survey) {
      this.open(place.model, place.finding, false);
    }
  }

  noteAddress() {
    const { result } = this;
    if (result && result.job === this.latest) {
      this.address.write({ model: result.job.path, finding: result.finding });
    }
  }

  /** @param {number} finding */
  choose(finding) {
    this.viewer?.choose(finding);
    this.noteChoice(finding);
  }

  /** @param {number} finding */
  noteChoice(finding) {
    if (this.result) this.result.finding = finding;
    this.noteAddress();
    // In a small window the bars above give way, so that the picture and its words both show.
    if (finding) this.root.scrollTop = this.root.scrollHeight;
  }

  /** Keeps the survey if it still holds. @param {?Result} result */
  surveyFor(result) {
    if (result && this.survey?.covers(result.job)) return;
    this.survey?.stop();
    this.survey = null;
    if (!result || result.outcome.models.length < 2) return;
    this.overview.clearFilters();
    this.survey = new Survey(result.job, result.outcome.models, start, () => this.showSurvey());
    this.showSurvey();
  }

  showSurvey() {
    const { survey, models } = this;
    this.overview.update(survey?.summaries ?? []);
    // A list that is replaced while it is open would close.
    if (document.activeElement !== models.select) {
      models.update(survey?.summaries ?? [], this.result?.job.path);
    }
  }

  /** @param {Result} result */
  present(result) {
    const { job, outcome } = result;
    const last = this.result?.job.path;
    this.result = result;
    this.latest = job;
    if (outcome.missing) this.incomplete = result;
    else if (this.incomplete?.job.path === job.path) this.incomplete = null;
    this.profiles.selectedIndex = job.profile;
    this.strict.checked = job.strict;
    this.surveyFor(result);
    this.models.update(this.survey?.summaries ?? [], job.path);
    if (outcome.isList) {
      this.show(this.overview.root);
      this.overview.returnTo(last);
    } else if (outcome.packed) {
      this.show();
      this.mending.offer(job, outcome);
    } else {
      this.show(notCheckedCard(outcome, this.profiles.value, this.strict.checked));
    }
    this.notice.append(...noticesOf(outcome));
    if (outcome.packed) {
      const pack = new Pack(new Uint8Array(outcome.packed));
      const viewer = showReport(this.body, pack, (finding) => this.noteChoice(finding));
      this.viewer = viewer;
      this.release = () => viewer.close();
    }
    this.choose(result.finding);
  }
}

/** @param {HTMLElement} parent With a height of its own, in a page that has the viewer's theme. */
export async function mountAudit(parent) {
  await Promise.all(["viewer/viewer.css", "viewer/overview.css", "audit.css"].map(loadStyle));
  parent.append(new AuditTab().root);
}
