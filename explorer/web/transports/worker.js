// The same messages to Python in a worker, on the static site.

/**
 * The line is open from the start: the first message waits for Python, and edits wait in the queue.
 * @param {Promise<Worker>} worker
 * @returns {import("../types.js").Transport}
 */
export function inWorker(worker) {
  return (on) => {
    worker.then((started) => started.addEventListener("message", ({ data }) => on.reply(data)));
    queueMicrotask(on.open);
    // A worker is never out of reach, however long it takes.
    return { send: (text) => worker.then((started) => started.postMessage(text)), close() {}, capacity: 1, patience: 2 ** 28 };
  };
}
