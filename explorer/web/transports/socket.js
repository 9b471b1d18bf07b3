// The stage's own websocket.

/** @import { Transport } from "../types.js" */

const TIME_TO_OPEN = 5000;

/**
 * A host that has never let the socket through gets `otherwise` from then on.
 * @param {URL} url @param {Transport} otherwise
 * @returns {Transport}
 */
export function socketOr(url, otherwise) {
  /** @type {boolean | undefined} */
  let routed;
  return (on) => {
    if (routed === false) return otherwise(on);
    const socket = new WebSocket(url.href.replace(/^http/, "ws"));
    const giveUp = setTimeout(() => socket.close(), TIME_TO_OPEN);
    socket.onopen = () => {
      clearTimeout(giveUp);
      routed = true;
      on.open();
    };
    socket.onmessage = ({ data }) => on.reply(data);
    socket.onclose = () => {
      routed ??= false;
      on.close();
    };
    return { send: (text) => socket.send(text), close: () => socket.close(), capacity: 24, patience: 10_000 };
  };
}
