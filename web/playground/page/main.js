// The tabs, and the address that says which is shown and what is in it.
import { init, version } from "./bindings/js/index.js";
import { writeQuery } from "./address.js";
import { arrowOf, byId, messageOf, say } from "./controls.js";
import { PushTab } from "./push.js";
import { RelateTab } from "./relate.js";

/**
 * @typedef {object} Scene
 * @property {{ fields: Record<string, string>, caveat: string }} link and words for what it lacks
 * @property {(fields: URLSearchParams) => void} load throws, with nothing changed, if they are bad
 */

const TABS = ["relate", "push", "audit"];
/** Each is made when it is first shown. @type {Map<string, Scene>} */
const scenes = new Map();
/** @type {Promise<unknown> | undefined} */
let audit;

/** @param {string} name */
function addressOf(name) {
  const scene = scenes.get(name);
  return scene ? `#${name}?${writeQuery(scene.link.fields)}` : `#${name}`;
}

/** @param {string} name */
function sceneOf(name) {
  const save = (anew = false) => {
    say("notice", scene.link.caveat);
    history[anew ? "pushState" : "replaceState"](null, "", addressOf(name));
  };
  /** @type {Scene} */
  const scene = scenes.get(name) ?? new (name === "push" ? PushTab : RelateTab)(save);
  scenes.set(name, scene);
  return scene;
}

function showAudit() {
  audit ??= import("./audit/audit.js").then(({ mountAudit }) => mountAudit(byId("audit")));
  audit.catch((error) => say("notice", `The audit could not be loaded: ${messageOf(error)}`));
}

function followAddress() {
  const [, wanted, query] = location.hash.match(/^#([^?]*)\??(.*)/) ?? [];
  const name = TABS.includes(wanted) ? wanted : TABS[0];
  for (const tab of TABS) {
    byId(tab).hidden = tab !== name;
    byId(`${tab}-tab`).ariaSelected = String(tab === name);
    byId(`${tab}-tab`).tabIndex = tab === name ? 0 : -1;
  }
  say("notice", "");
  if (name === "audit") return showAudit();
  const scene = sceneOf(name);
  try {
    if (wanted && wanted !== name) throw new Error(`the tab must be one of ${TABS.join(", ")}`);
    if (query && location.hash !== addressOf(name)) scene.load(new URLSearchParams(query));
    say("notice", scene.link.caveat);
  } catch (error) {
    say("notice", `The scene in this link was not opened: ${messageOf(error)}.`);
  }
}

function start() {
  say("version", version());
  TABS.forEach((name, i) => {
    const tab = byId(`${name}-tab`);
    tab.onclick = () => {
      // Setting location.hash would take the focus away from the tabs.
      if (byId(name).hidden) history.pushState(null, "", addressOf(name));
      followAddress();
    };
    tab.onkeydown = (event) => {
      const step = arrowOf(event, 1)?.x;
      if (!step) return;
      const next = byId(`${TABS[(i + step + TABS.length) % TABS.length]}-tab`);
      next.focus();
      next.click();
    };
  });
  addEventListener("hashchange", followAddress);
  followAddress();
}

init()
  .then(start)
  .catch((error) => say("notice", `The library could not be loaded: ${messageOf(error)}`))
  .finally(() => (document.body.ariaBusy = "false"));
