// The page of --html: chooses among the reports that it holds, and decodes only that one.
import { counted, element } from "./dom.js";
import { showFix } from "./fix_view.js";
import { showReport } from "./viewer.js";

/** @param {string} text */
function fromBase64(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

const STATUS_ORDER = ["failed", "unreadable", "passed", "skipped"];
const holders = [...document.scripts].filter((script) => script.dataset.path !== undefined);
const fileChooser = element("select", { "aria-label": "Model" });
const main = element("main", {});
let closeReport = () => {};

function openChosenFile() {
  const holder = holders[Number(fileChooser.value)];
  document.title = `${holder.dataset.path} · overlap2d`;
  closeReport();
  closeReport = showReport(main, fromBase64(holder.text));
}

function listFiles() {
  const tallies = [];
  for (const status of STATUS_ORDER) {
    const group = element("optgroup", { label: status });
    holders.forEach(({ dataset }, index) => {
      if (dataset.status !== status) return;
      group.append(element("option", { value: String(index) }, dataset.path ?? ""));
    });
    if (group.childElementCount === 0) continue;
    fileChooser.append(group);
    tallies.push(`${counted(group.childElementCount)} ${status}`);
  }
  fileChooser.onchange = openChosenFile;
  if (holders.length > 1) {
    const tally = `${counted(holders.length, "file")}: ${tallies.join(", ")}`;
    document.body.append(element("nav", {}, fileChooser, tally));
  }
  document.body.append(main);
  if (holders.length > 0) openChosenFile();
  else main.append("No model was checked.");
}

const story = document.scripts.namedItem("fix");
if (story) {
  const [before, after] = holders.map((holder) => fromBase64(holder.text));
  document.title = `${holders[0].dataset.path} · overlap2d fix`;
  document.body.append(main);
  showFix(main, before, after, JSON.parse(new TextDecoder().decode(fromBase64(story.text))));
} else listFiles();
