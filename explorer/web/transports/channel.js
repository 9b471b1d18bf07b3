// The same messages through Streamlit's component channel. That keeps only the latest value each
// way, so one message travels at a time.

/** @import { Transport } from "../types.js" */

/** @param {(text: string) => void} send Hands a message to Streamlit. */
export function channel(send) {
  /** @type {Parameters<Transport>[0] | undefined} */
  let listener;
  let last = "";
  return {
    /** @type {Transport} */
    transport(on) {
      listener = on;
      queueMicrotask(on.open);
      return { send, close() {}, capacity: 1, patience: 3000 };
    },
    /** Every run of the page repeats the latest reply. @param {string} reply */
    deliver(reply) {
      if (!reply || reply === last) return;
      last = reply;
      if (reply === "closed") listener?.close();
      else listener?.reply(reply);
    },
  };
}
