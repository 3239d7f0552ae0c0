// The page of --html: an overview of the reports that it holds, of which it decodes one at a time.
import { Address } from "./address.js";
import { Pack } from "./data.js";
import { element } from "./dom.js";
import { showFix } from "./fix_view.js";
import { ModelChooser, Overview } from "./overview.js";
import { showReport } from "./viewer.js";
/** @import { Place } from "./address.js" */
/** @import { Summary } from "./overview.js" */
/** @import { Viewer } from "./workbench.js" */

/** @param {string} text */
function fromBase64(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

/** What report/pictures/page.c says of a model. @param {HTMLElement} holder @returns {Summary} */
function summaryOf({ dataset: { path = "", status = "", why, tally } }) {
  const entries = (tally ? tally.split(",") : []).map((entry) => entry.split(" "));
  const counts = entries.map(([grade, kind, count]) => ({ grade, kind, count: Number(count) }));
  return { path, status, why, tally: counts };
}

const holders = [...document.scripts].filter((script) => script.dataset.path !== undefined);
const main = element("main", {});
const pageAddress = new Address();

/** @param {number} index @returns {Pack} */
function packAt(index) {
  return new Pack(fromBase64(holders[index].text), packAt);
}

function showModels() {
  const summaries = holders.map(summaryOf);
  const overview = new Overview(pageAddress, open);
  const chooser = new ModelChooser(open);
  const isMany = summaries.length > 1;
  /** @type {?{path: string, viewer: Viewer}} */
  let shown = null;

  /** @param {Place} place */
  function goTo({ model, finding = 0 }) {
    const index = isMany ? summaries.findIndex(({ path }) => path === model) : 0;
    const [path, last] = [summaries[index]?.path, shown?.path];
    if (path === undefined || path !== last) {
      shown?.viewer.close();
      shown = null;
      chooser.update(summaries, path);
      overview.root.hidden = path !== undefined;
      document.title = `${path ?? overview.title.textContent} · overlap2d`;
      if (path === undefined) return overview.returnTo(last);
      const note = (/** @type {number} */ finding) =>
        pageAddress.write({ model: isMany ? path : undefined, finding });
      shown = { path, viewer: showReport(main, packAt(index), note) };
    }
    shown?.viewer.choose(finding);
  }

  /** @param {string | undefined} model */
  function open(model) {
    pageAddress.write({ model }, true);
    goTo({ model });
  }

  document.body.prepend(chooser.root);
  if (isMany) main.append(overview.root);
  overview.update(summaries);
  return goTo;
}

/** @param {HTMLScriptElement} story */
function showRepair(story) {
  document.title = `${holders[0].dataset.path} · overlap2d fix`;
  const told = JSON.parse(new TextDecoder().decode(fromBase64(story.text)));
  const viewer = showFix(main, packAt(0), packAt(1), told, (finding) =>
    pageAddress.write({ finding }),
  );
  return (/** @type {Place} */ { finding = 0 }) => viewer.choose(finding);
}

document.body.append(main);
if (holders.length > 0) {
  const story = document.scripts.namedItem("fix");
  const goTo = story ? showRepair(story) : showModels();
  onhashchange = () => goTo(pageAddress.read() ?? {});
  goTo(pageAddress.read() ?? {});
} else main.append("No model was checked.");
