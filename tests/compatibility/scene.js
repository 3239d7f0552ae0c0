/** Runs in the playground, and says what it shows. If the page is redesigned, change this. */
export function readScene() {
  const text = (id) => document.getElementById(id).textContent;
  const choice = (id) => document.querySelector(`#${id} :checked`).value;
  const tab = document.querySelector("[role=tabpanel]:not([hidden])").id;
  const scene = { tab, notice: text("notice") };
  if (tab === "relate") {
    const shapes = text("command").match(/'[^']*'/g);
    const snap = document.getElementById("snap").checked;
    return { ...scene, shapes, snap, relation: text("relation") };
  }
  if (tab === "push") {
    const count = Number(text("count-shown").replace(/\D/g, ""));
    return { ...scene, mode: choice("mode"), contents: choice("contents"), count };
  }
  return scene;
}
