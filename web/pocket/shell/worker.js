// Python, in a worker. It answers one request at a time, and a step only once it is in storage.

import { loadPyodide } from "./python/pyodide.mjs";
import { Storage } from "./storage.js";

const bytesOf = async name => (await fetch(name)).arrayBuffer();
const taken = proxy => { try { return proxy.toJs({ dict_converter: Object.fromEntries }); } finally { proxy.destroy(); } };

async function start() {
  const build = await (await fetch("build")).text();
  const cache = await caches.open(`tarry ${new URL(".", location.href)} ${build}`);
  const [python, app, script, storage, kept] = await Promise.all([
    loadPyodide(), bytesOf("app.zip"), fetch("start.py").then(answer => answer.text()), Storage.open(),
    cache.match("compiled").then(answer => answer?.arrayBuffer()),
  ]);
  python.unpackArchive(app, "zip", { extractDir: "/app" });
  storage.restore(python.FS);
  python.runPython(script);
  const call = (name, ...values) => python.globals.get(name)(...values), carry = call("start", kept);
  let known = kept ? call("how_much") : 0, timer;
  function keepWhatIsCompiled() {
    if (known === (known = call("how_much"))) return;
    cache.put("compiled", new Response(taken(call("compiled")))).catch(() => {});
  }

  return async ({ address, kind, body }) => {
    let redirected = false, answer = taken(await carry(address, kind, body));
    if (kind) {
      try {
        await storage.save(python.FS);
      } catch (error) {
        storage.restore(python.FS);
        return { trouble: error?.name === "QuotaExceededError" ? "full" : "storage" };
      }
    }
    if (answer[0] === 303) {
      [address, redirected] = [answer[1].location, true];
      answer = taken(await carry(address, "", new ArrayBuffer(0)));
    }
    clearTimeout(timer);
    timer = setTimeout(keepWhatIsCompiled, 500);
    const damaged = [...storage.damaged].map(path => path.split("/").pop());
    return { status: answer[0], headers: answer[1], body: answer[2], address, redirected, damaged };
  };
}

const started = start();
let queue = started.catch(() => {});
onmessage = ({ data, ports: [port] }) => {
  queue = queue.then(async () => (await started)(data))
    .catch(error => (console.warn(error), { trouble: "failed" }))
    .then(answer => port.postMessage(answer));
};
