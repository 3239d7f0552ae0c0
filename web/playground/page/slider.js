// A browser's slider jumps as soon as a finger lands on it, even if that finger goes on to scroll.
// So its parent takes the pointer, and waits for a tap or a move sideways. Keys work as usual.

/** In pixels: how far a finger goes before its direction is known. */
const SLOP = 8;
const HALF_THUMB = 8;

/** @param {HTMLInputElement} slider alone in an element of the class `track` */
export function guardFromScrolls(slider) {
  const track = /** @type {HTMLElement} */ (slider.parentElement);
  /** @type {{ start: PointerEvent, slides: boolean, was: string } | undefined} */
  let press;
  /** @param {PointerEvent} event */
  const slide = ({ clientX }) => {
    const { left, width } = slider.getBoundingClientRect();
    const [share, was] = [(clientX - left - HALF_THUMB) / (width - 2 * HALF_THUMB), slider.value];
    slider.valueAsNumber = Math.round(share * Number(slider.max));
    if (slider.value !== was) slider.dispatchEvent(new Event("input"));
  };
  track.onpointerdown = (start) => {
    if (start.button !== 0 || !start.isPrimary) return;
    track.setPointerCapture(start.pointerId);
    press = { start, slides: start.pointerType === "mouse", was: slider.value };
    if (press.slides) slide(start);
  };
  track.onmousedown = (event) => {
    event.preventDefault();
    slider.focus({ preventScroll: true });
  };
  track.onpointermove = (event) => {
    if (press?.start.pointerId !== event.pointerId) return;
    const [across, down] = travel(press.start, event);
    press.slides ||= across > SLOP && across > 2 * down;
    if (press.slides) slide(event);
  };
  // As on the stage, a quick slide must not become a fling that swallows the next tap.
  const stopFling = (/** @type {Event} */ event) => {
    if (press?.slides && event.cancelable) event.preventDefault();
  };
  track.addEventListener("touchmove", stopFling, { passive: false });
  track.onpointerup = track.onpointercancel = (event) => {
    if (press?.start.pointerId !== event.pointerId) return;
    if (event.type === "pointerup" && Math.max(...travel(press.start, event)) <= SLOP) slide(event);
    if (slider.value !== press.was) slider.dispatchEvent(new Event("change"));
    press = undefined;
  };
}

/** @param {PointerEvent} from @param {PointerEvent} to */
function travel(from, to) {
  return [Math.abs(to.clientX - from.clientX), Math.abs(to.clientY - from.clientY)];
}
