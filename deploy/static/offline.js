// The service worker, which keeps one whole build. The build puts its list of files above this.

const TOP = self.registration.scope;
const KEPT = `${TOP} ${BUILD.version}`;

self.addEventListener("install", (event) => {
  // A page keeps its address from build to build, so the browser's own copy may be old.
  const requests = BUILD.files.map((name) => new Request(name, { cache: name.startsWith("assets/") ? "default" : "no-cache" }));
  event.waitUntil(caches.open(KEPT).then((cache) => cache.addAll(requests)).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const old = (name) => name.startsWith(`${TOP} `) && name !== KEPT;
  event.waitUntil(caches.keys().then((names) => Promise.all([...names.filter(old).map((name) => caches.delete(name)), self.clients.claim()])));
});

/** Assets never change. A page comes from the network if it can, so a new build shows at once. */
async function respond(request) {
  const kept = (address) => caches.match(address, { cacheName: KEPT, ignoreVary: true });
  const { origin, pathname, search } = new URL(request.url);
  const path = origin + pathname;
  if (path.startsWith(`${TOP}assets/`)) return (await kept(path)) ?? fetch(request);
  try {
    return await fetch(request, { cache: "no-cache" });
  } catch {
    if (await kept(`${path}/index.html`)) return Response.redirect(`${path}/${search}`);
    return (await kept(path.replace(/\/$/, "/index.html"))) ?? Response.error();
  }
}

self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(TOP)) event.respondWith(respond(event.request));
});
