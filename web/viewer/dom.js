/**
 * Strings become text nodes, never markup: this is how the model's names reach the page.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @param {string} text @param {string} label @param {() => void} onclick */
export function button(text, label, onclick) {
  const made = element("button", { type: "button", title: label, "aria-label": label }, text);
  made.onclick = onclick;
  return made;
}

/**
 * Its owner sets `aria-pressed`.
 * @param {string} text @param {string} title @param {(isOn: boolean) => void} set
 */
export function toggle(text, title, set) {
  const made = element("button", { type: "button", title }, text);
  made.onclick = () => set(made.getAttribute("aria-pressed") !== "true");
  return made;
}

/** A word with a shape of its own, so that colour is not the only sign. @param {string} word */
export function badge(word) {
  return element("span", { class: `badge ${word}` }, word);
}

/** @param {number} count @param {string} [noun] */
export function counted(count, noun) {
  const digits = count.toLocaleString("en");
  return noun ? `${digits} ${noun}${count === 1 ? "" : "s"}` : digits;
}
