// Checks every model of a drop in turn, for the overview.
import { whyNotRead } from "./cards.js";
/** @import { Summary } from "./viewer/overview.js" */
/** @import { Job, Outcome } from "./worker/worker.js" */

/** Rows that moved with every model could not be clicked. */
const MILLISECONDS_BETWEEN_NEWS = 500;

export class Survey {
  done = 0;
  timer = 0;

  /**
   * @param {Job} job @param {string[]} paths
   * @param {(job: Job) => Worker} start @param {() => void} onNews
   */
  constructor(job, paths, start, onNews) {
    this.job = job;
    this.onNews = onNews;
    /** @type {Summary[]} */
    this.summaries = paths.map((path) => ({ path, status: "waiting", tally: [] }));
    this.worker = start({ ...job, paths, task: "survey" });
    this.worker.onmessage = (/** @type {MessageEvent<Outcome>} */ { data }) => this.note(data);
    this.worker.onerror = () => {
      while (!this.isDone) this.note({ error: "the reader did not load" });
    };
  }

  get isDone() {
    return this.done === this.summaries.length;
  }

  /** Whether it would find the same. @param {Job} job */
  covers({ files, profile, strict }) {
    return files === this.job.files && profile === this.job.profile && strict === this.job.strict;
  }

  /** @param {Partial<Outcome>} outcome */
  note({ summary, error }) {
    const found = summary ?? { ...this.summaries[this.done], status: "unreadable", why: error };
    const lack = whyNotRead(found.why ?? "");
    this.summaries[this.done++] = lack ? { ...found, why: `${lack}.` } : found;
    if (this.isDone) {
      this.stop();
      this.onNews();
    } else {
      this.timer ||= window.setTimeout(() => {
        this.timer = 0;
        this.onNews();
      }, MILLISECONDS_BETWEEN_NEWS);
    }
  }

  stop() {
    clearTimeout(this.timer);
    this.worker.terminate();
  }
}
