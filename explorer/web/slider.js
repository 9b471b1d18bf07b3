// A slider with a text field beside it, for one number.

import { element, newGesture, setAttribute } from "./dom.js";
import { typing } from "./drafts.js";
import { formatNumber, objection, parseNumber } from "./number.js";

/** @import { Range } from "./number.js" */

/**
 * `on.aim()` is called as a drag or a draft begins, and gives what sends its values.
 * @param {{ aim(): (value: number, gesture?: number) => void, problem(text: string): void }} on
 */
export function numberField(on) {
  const slider = element("input", { type: "range" });
  const input = element("input", { type: "text", class: "value", autocomplete: "off", spellcheck: "false" });
  /** @type {Range} */
  let range;
  /** @type {{ gesture: number, send: ReturnType<typeof on.aim> } | undefined} */
  let drag;
  let value = NaN;

  /** @param {number} next */
  function set(next, limits = range) {
    range = limits;
    for (const [name, limit] of Object.entries({ min: range.low, max: range.high, step: range.step })) {
      setAttribute(slider, name, limit);
    }
    value = next;
    show(formatNumber(value));
    if (!drag && slider.valueAsNumber !== value) slider.value = String(value);
    slider.style.setProperty("--filled", String(Math.min(1, (value - range.low) / (range.high - range.low || 1))));
  }

  /** @param {string} problem */
  function refuse(problem) {
    setAttribute(input, "aria-invalid", Boolean(problem));
    on.problem(problem);
  }

  slider.onpointerdown = () => {
    const done = new AbortController();
    drag = { gesture: newGesture(), send: on.aim() };
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => {
        done.abort();
        drag = undefined;
        set(value);
      }, done);
    }
  };
  slider.oninput = () => {
    const next = slider.valueAsNumber;
    refuse("");
    (drag?.send ?? on.aim())(next, drag?.gesture);
    set(next);
  };

  const show = typing(input, () => {
    const send = on.aim();
    return (text) => {
      const typed = parseNumber(text);
      const problem = objection(text, typed, range);
      refuse(problem && `${problem} It stays ${formatNumber(value)}.`);
      if (!problem) send(typed);
      set(problem ? value : typed);
    };
  });
  input.onfocus = () => input.select();
  return { slider, input, set };
}
