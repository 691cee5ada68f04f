// The service worker. The build puts BUILD and FILES above this.
// A build is taken whole, each file by its hash, or not at all. Until then the older one serves.

const PREFIX = `tarry ${registration.scope} `, CACHE = PREFIX + BUILD;

async function download() {
  const cache = await caches.open(CACHE), total = Object.values(FILES).reduce((sum, [, size]) => sum + size, 0);
  let done = 0;
  for (const [name, [integrity, size]] of Object.entries(FILES)) {
    const answer = await fetch(name, { cache: "no-cache", integrity });
    if (!answer.ok) throw new Error(`${name}: ${answer.status}`);
    // A new response, since one that was redirected may not answer a navigation.
    await cache.put(name, new Response(await answer.blob(), { headers: { "Content-Type": typeOf(name) } }));
    done += size;
    for (const page of await clients.matchAll({ includeUncontrolled: true })) page.postMessage(done / total);
  }
}

// Static hosts do not all know these.
const TYPES = { html: "text/html", js: "text/javascript", mjs: "text/javascript", css: "text/css", svg: "image/svg+xml",
  png: "image/png", json: "application/json", wasm: "application/wasm", txt: "text/plain; charset=utf-8" };
const typeOf = name => TYPES[name.split(".").pop()] ?? "application/octet-stream";

async function takeOver() {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await clients.claim();
}

async function answer(request, name) {
  return await (await caches.open(CACHE)).match(name) ?? fetch(request);
}

addEventListener("install", event => event.waitUntil(download()));
addEventListener("activate", event => event.waitUntil(takeOver()));
addEventListener("message", () => skipWaiting());
addEventListener("fetch", event => {
  const name = event.request.url.replace(/[?#].*/, "").slice(registration.scope.length) || "index.html";
  if (name === "build") event.respondWith(new Response(BUILD));
  else if (Object.hasOwn(FILES, name)) event.respondWith(answer(event.request, name));
});
