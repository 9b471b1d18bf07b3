// Keeps a class's progress in the browser's storage. It writes only once the stage has read what is
// there already, so a new server or a second tab never wipes saved work.

import { element, setText } from "../dom.js";

const UNSAVED = "This browser will not save your progress. Keep this page open until you have finished.";

/** @type {import("../types.js").Widget<{ key: string, receipt: string, text: string }>} */
export function storage(context) {
  const node = element("p", { class: "problem", role: "alert" });
  const listening = new AbortController();
  let data = { key: "", receipt: "", text: "" };
  let receipt = ""; // of the last telling
  let known = ""; // the stored text that the stage has been told, or has given
  let written = "";
  let telling = 0;
  let untold = false; // the stored text could not be sent, so it must stay as it is

  function read() {
    try {
      return localStorage.getItem(data.key) ?? "";
    } catch {
      return "";
    }
  }

  function tell() {
    [receipt, known] = [Math.random().toString(36).slice(2), read()];
    telling += 1;
    context.send({ type: "ReadProgress", key: data.key, receipt, text: untold ? "" : known }, {
      unasked: true,
      done({ problem }) {
        telling -= 1;
        if (problem && untold) return;
        untold ||= Boolean(problem);
        keep();
      },
    });
  }

  function keep() {
    if (telling || listening.signal.aborted) return;
    if (!receipt || data.receipt !== receipt || read() !== known) return tell();
    if (untold) return setText(node, UNSAVED);
    if (!data.text || (data.text === written && known)) return;
    try {
      localStorage.setItem(data.key, data.text);
      known = written = data.text;
      setText(node, "");
    } catch {
      setText(node, UNSAVED);
    }
  }

  addEventListener("storage", (event) => event.key === data.key && keep(), listening);
  return {
    node,
    update(next) {
      data = next;
      keep();
    },
    destroy: () => listening.abort(),
  };
}
