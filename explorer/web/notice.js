// One message at the foot of the window, for what has no control to stand beside.

import { button, element, icon } from "./dom.js";

/** @type {HTMLElement | undefined} */
let shown;

/** Empty text takes the message away. @param {string} text @param {Node[]} more */
export function notify(text, ...more) {
  shown?.remove();
  if (!text) return;
  const close = button(icon("cross"), () => notify(""), { "aria-label": "Close the message" });
  shown = element("div", { class: "stage toast" }, element("p", { role: "alert" }, text), ...more, close);
  document.body.append(shown);
}
