// The Audit tab: hands the user's files to a worker, and shows its report in the viewer of --html.
import { action, busyCard, faultCard, notCheckedCard, noticesOf, welcomeCard } from "./cards.js";
import { acceptDrops } from "./dropping.js";
import { MendBar } from "./mending.js";
import { element } from "./viewer/dom.js";
import { showReport } from "./viewer/viewer.js";
import { isImage } from "./worker/names.js";
/** @import { Job, Outcome } from "./worker/worker.js" */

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
  /** @type {Map<string, File>} */
  files = new Map();
  /** @type {string | undefined} */
  path;
  /** @type {string | undefined} */
  missing;
  /** @type {unknown} */
  awaited;
  /** Ends the worker, or closes the viewer. */
  release = () => {};

  picker = element("input", { type: "file", multiple: "", hidden: "" });
  profiles = element("select", {}, ...PROFILES.map((name) => element("option", {}, name)));
  strict = element("input", { type: "checkbox", class: "strict" });
  models = element("select", { "aria-label": "Model", hidden: "" });
  notice = element("div", { class: "notice", role: "status" });
  mending = new MendBar(start);
  body = element("div", { class: "body", tabindex: "-1" });

  constructor() {
    const profile = element("label", {}, "Profile", this.profiles);
    const title = "Also fail what would not show, such as two surfaces that are drawn alike";
    const strict = element("label", { title }, this.strict, "Strict");
    const controls = [...this.openers(), this.models, profile, strict];
    const bar = element("div", { class: "toolbar" }, ...controls);
    const parts = [bar, this.notice, this.mending.root, this.body, this.picker];
    this.root = element("div", { class: "ov2-audit" }, ...parts);
    this.picker.onchange = () => {
      if (this.picker.files?.length) this.take(byName(this.picker.files));
      this.picker.value = ""; // so that a file can be picked again once it is mended
    };
    this.profiles.onchange = this.strict.onchange = () => this.files.size && this.check(this.path);
    this.models.onchange = () => this.check(this.models.value);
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
    if (this.root.querySelector(":is(.body, .mending):focus-within")) this.body.focus();
    this.mending.close();
    this.body.replaceChildren(...content);
    this.body.ariaBusy = "false";
    this.notice.textContent = "";
  }

  /** @param {HTMLElement} card */
  startOver(card) {
    this.files = new Map();
    this.missing = undefined;
    this.models.hidden = true;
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
      const completes =
        this.files.size > 0 &&
        [...files.keys()].every((path) => path === this.missing || isImage(path));
      // Where these lay beside the model is not known, so they also go by their names alone.
      this.files = completes
        ? new Map([...this.files, ...files, ...byName(files.values())])
        : files;
      this.models.hidden ||= !completes;
      this.check(completes ? this.path : undefined);
    } catch (fault) {
      this.startOver(faultCard("Nothing was checked", /** @type {Error} */ (fault).message));
    }
  }

  /** @param {string | undefined} path */
  check(path) {
    const { files } = this;
    const what = path ?? (files.size === 1 ? [...files.keys()][0] : `${files.size} files`);
    const cancel = action("Cancel", "cancel", () => this.welcome());
    this.show(busyCard(what, cancel));
    this.body.ariaBusy = "true";
    this.path = path;
    this.missing = undefined;
    /** @type {Job} */
    const job = { files, path, profile: this.profiles.selectedIndex, strict: this.strict.checked };
    const worker = start(job);
    this.release = () => worker.terminate();
    worker.onmessage = ({ data }) => this.present(job, data);
    worker.onerror = () => this.show(faultCard("Nothing was checked", "the reader did not load"));
  }

  /** @param {Job} job @param {Outcome} outcome */
  present(job, outcome) {
    const { path, models, packed, missing } = outcome;
    this.path = path;
    this.missing = missing;
    this.models.replaceChildren(...models.map((each) => element("option", { value: each }, each)));
    this.models.value = path;
    this.models.hidden = models.length < 2;
    if (packed) {
      this.show();
      this.release = showReport(this.body, new Uint8Array(packed));
      this.mending.offer(job, outcome);
    } else {
      this.show(notCheckedCard(outcome, this.profiles.value, this.strict.checked));
    }
    this.notice.append(...noticesOf(outcome));
  }
}

/** @param {HTMLElement} parent With a height of its own, in a page that has the viewer's theme. */
export async function mountAudit(parent) {
  await Promise.all(["viewer/viewer.css", "audit.css"].map(loadStyle));
  parent.append(new AuditTab().root);
}
