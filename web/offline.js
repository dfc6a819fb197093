// The service worker: one whole build in a cache, so that the studio opens with no network.
//
// When the server has another build, this worker steps aside and the page loads afresh from the network.
// Tabs that are already open stay with the build that they began on.

importScripts("build.js");

const worker =
  /** @type {ServiceWorkerGlobalScope & { BUILD: { name: string, files: Record<string, string> } }} */ (
    /** @type {unknown} */ (self)
  );
const { BUILD, registration } = worker;
const FAMILY = `sable ${registration.scope} `;
const CACHE = FAMILY + BUILD.name;
const PATIENCE_MS = 1500;
const GONE = [404, 410];

worker.addEventListener("install", (event) => {
  // With their hashes, so that a deployment that is half done is not taken.
  const files = Object.entries(BUILD.files).map(
    ([path, integrity]) => new Request(path, { integrity, cache: "no-cache" }),
  );
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(files)));
});

worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  const path = address.slice(registration.scope.length) || "index.html";
  if (!address.startsWith(registration.scope) || !Object.hasOwn(BUILD.files, path)) return;
  event.respondWith(path === "index.html" ? page(event.request) : kept(path, event.request));
});

/** @param {Request} request */
async function page(request) {
  if (await superseded()) {
    await registration.unregister();
    return new Response("<script>location.reload()</script>", { headers: { "Content-Type": "text/html" } });
  }
  await dropOtherBuilds();
  return kept("index.html", request);
}

/** @param {string} path @param {Request} request */
async function kept(path, request) {
  const found = await caches.match(path, { cacheName: CACHE, ignoreVary: true });
  // A host may redirect index.html, and a browser will not navigate to a response that remembers that.
  return found?.redirected ? new Response(found.body, found) : (found ?? fetch(request));
}

async function superseded() {
  try {
    const list = await fetch(`build.js?at=${Date.now()}`, {
      cache: "no-store",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    // A host that is busy or wants a login has said nothing about the build. One with no list has no Sable.
    return (list.ok || GONE.includes(list.status)) && !(await list.text()).includes(BUILD.name);
  } catch {
    return false;
  }
}

async function dropOtherBuilds() {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  const controlled = await worker.clients.matchAll();
  if (tabs.length > controlled.length || registration.installing || registration.waiting) return;
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}
