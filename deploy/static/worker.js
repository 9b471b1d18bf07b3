// Python, off the page's thread. It answers the page's messages in the order that they came.

const beside = (/** @type {string} */ name) => new URL(`../../${name}`, import.meta.url).href;

async function start() {
  const [python, packages] = await Promise.all([
    import(beside("pyodide/pyodide.mjs")).then(({ loadPyodide }) => loadPyodide({ indexURL: beside("pyodide/") })),
    fetch(beside("python.zip")).then((response) => response.arrayBuffer()),
  ]);
  python.unpackArchive(packages, "zip", { extractDir: python.runPython("import site; site.getsitepackages()[0]") });
  const host = python.pyimport("deploy.static.host");
  host.start();
  return host;
}

const started = start();
// Pyodide reports some failures to load only as a promise that nobody holds.
addEventListener("unhandledrejection", ({ reason }) => reportError(reason));
addEventListener("message", async ({ data }) => {
  const host = await started;
  if (typeof data === "string") postMessage(host.answer(data));
  else host.offer(data.ticket, data.name, data.content, data.anyway);
});
