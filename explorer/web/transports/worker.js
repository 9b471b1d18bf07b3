// The same messages to Python in a worker, on the static site.

/**
 * The line is open from the start: the first message waits for Python, and edits wait in the queue.
 * @param {Promise<Worker>} worker
 * @returns {import("../types.js").Transport}
 */
export function inWorker(worker) {
  return (on) => {
    /** @type {import("../types.js").Line} A worker is never out of reach, however long it takes. */
    const line = { send: (text) => worker.then((started) => started.postMessage(text)), close() {}, capacity: 1, patience: 2 ** 28 };
    worker.then((started) => started.addEventListener("message", ({ data }) => {
      line.capacity = 3; // so that Python works on one step of a drag while the page draws another
      on.reply(data);
    }));
    queueMicrotask(on.open);
    return line;
  };
}
