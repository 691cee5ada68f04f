// The pocket's shell. It stands in for the network under table.js, which shows the pages.

const LAST = "tarry pocket: last page", COPIED = "tarry pocket: copied ";
const TROUBLES = {
  full: "This device's storage is full, so that was not kept. Free some space, and send it again.",
  storage: "The browser would not store that, so it was not kept. Send it again, or restart Tarry.",
  failed: "Tarry could not finish that. Close it and open it again: all that it showed as kept is safe.",
  picture: "That is not a picture that this browser can read, or it is over 30 MB.",
};
let current = "/", worker, persistent = false, damaged = [], lastRequest = Promise.resolve();
const { promise: ready, resolve: isReady } = (() => {
  let resolve;
  return { promise: new Promise(done => resolve = done), resolve };
})();
const safe = text => Object.assign(document.createElement("p"), { textContent: text }).innerHTML;

// ---- Requests

function ask(address, kind = "", body = new ArrayBuffer(0)) {
  return lastRequest = ready.then(() => new Promise(resolve => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage({ address, kind, body }, [port2, body]);
  }));
}

/** Upright, of a modest size, and with nothing but its pixels, as the desk keeps one. */
async function redrawn(file) {
  if (file.size > 30e6) throw new Error("too large");
  const picture = await createImageBitmap(file), scale = Math.min(1, 1600 / Math.max(picture.width, picture.height));
  const canvas = new OffscreenCanvas(...[picture.width, picture.height].map(side => Math.max(1, Math.round(side * scale))));
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/jpeg", quality: 0.82 });
}

async function carried(address, { body } = {}) {
  const picture = body?.get("image");
  let answer = { trouble: "picture" };
  const fit = !picture?.name || await redrawn(picture).then(blob => (body.set("image", blob, "image"), true), () => false);
  if (fit) {
    const sent = body && new Response(body);
    answer = await ask(address, sent?.headers.get("Content-Type"), await sent?.arrayBuffer());
  }
  const raw = answer.trouble ? `<div id="sorry"><p>${TROUBLES[answer.trouble]}</p></div>` : new TextDecoder().decode(answer.body);
  const status = answer.status ?? 500, url = (answer.address ?? address).split("#")[0];
  damaged = answer.damaged ?? damaged;
  if (status === 200 && (answer.redirected || !body)) memory.keep(LAST, { url, raw });
  const html = await dressed(raw, url);
  return { status, ok: status < 300, url, redirected: answer.redirected, text: async () => html };
}

const pictures = new Map(), PICTURE = /<img src="(\/g\/[^"]+)"/g;

async function dressed(html, url) {
  for (const [, address] of html.matchAll(PICTURE)) {
    if (pictures.has(address)) continue;
    const { body, headers } = await ask(address);
    pictures.set(address, URL.createObjectURL(new Blob([body], { type: headers?.["content-type"] })));
  }
  return html.replace(PICTURE, (_, address) => `<img src="${pictures.get(address)}"`)
    .replace('<div id="notices">', found => aboutStorage(url) + found);
}

function aboutStorage(url) {
  const [, home, page] = /^(\/g\/[^/]+\/)?([^?]*)/.exec(url), copied = memory.recall(COPIED + home);
  const broken = damaged.map(name => `<p class="line secret">The browser has lost part of ${safe(name)}.
    Begin a game from your last copy of it.</p>`).join("");
  if (home && page !== "story") return broken;
  const risk = persistent ? "The browser has promised to keep your journals, unless you clear its data."
    : "<b>The browser may erase your journals</b> if space runs short, and Safari does after a week with no visit."
      + " Add Tarry to the home screen, and send yourself a copy now and then.";
  const last = !home ? "" : copied ? `A copy was last taken out on ${new Date(copied).toLocaleDateString()}.`
    : "No copy of this game has been taken out yet.";
  return `${broken}<p class="about" id="storage">${risk} ${last} <a href="licences.txt">Licences</a></p>`;
}

// ---- Going from page to page

globalThis.carrier = {
  fetch: carried,
  here: () => current,
  arrive: (address, how) => history[how](current = address, ""),
  streams: false,
};

async function go(address, how, anew = true) {
  const answer = await carried(address);
  if (how) history[how](answer.url, "");
  current = answer.url;
  show(await answer.text(), { anew });
  if (!anew) return;
  scrollTo(0, 0);
  if (document.getElementById("turn") && !address.includes("?")) toTheTurn();
}

async function download(address) {
  const { status, headers, body } = await ask(address);
  if (status !== 200) return go(address, "pushState");
  const name = decodeURIComponent(headers["content-disposition"].split("''")[1]);
  const href = URL.createObjectURL(new Blob([body], { type: headers["content-type"] }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  if (name.endsWith(".tarry")) memory.keep(COPIED + document.body.dataset.home, Date.now());
  await go(current, null, false);
}

addEventListener("click", event => {
  const link = event.target.closest("a[href^='/']"), address = link?.getAttribute("href");
  if (!link) return;
  event.preventDefault();
  inTurn(() => "file" in link.dataset ? download(address) : go(address, "pushState"));
});
addEventListener("submit", event => {
  if (event.target.getAttribute("method") === "post") return;
  event.preventDefault();
  const query = new URLSearchParams(new FormData(event.target));
  inTurn(() => go(`${event.target.getAttribute("action")}?${query}`, "pushState"));
});
addEventListener("popstate", ({ state }) => state && inTurn(() => go(state)));

// ---- Starting

function say(message, button, pressed) {
  tell(message);
  if (!button) return;
  const made = Object.assign(document.createElement("button"), { textContent: button, onclick: pressed });
  document.querySelector("#notices .shut").before(made);
}

/** The first time, nothing starts until the whole build is on the device. */
async function installed() {
  const workers = navigator.serviceWorker, first = !workers.controller;
  workers.onmessage = ({ data }) => document.getElementById("progress")?.setAttribute("value", data * 0.8);
  const registering = workers.register("offline.js", { updateViaCache: "none" });
  if (!first) return void registering.then(watchForNewer, () => {});
  const registration = await registering;
  if (registration.active) return location.reload(), new Promise(() => {}); // a forced reload passed it by
  await new Promise((resolve, reject) => {
    workers.oncontrollerchange = resolve;
    registration.installing?.addEventListener("statechange", ({ target }) => target.state === "redundant" && reject());
  });
}

function watchForNewer(registration) {
  const offer = () => registration.waiting
    && say("A newer Tarry is ready. Your journals stay as they are.", "Restart", () => registration.waiting.postMessage(""));
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  navigator.serviceWorker.oncontrollerchange = () => inTurn(() => location.reload());
  registration.onupdatefound = watch;
  watch();
  inTurn(offer);
  registration.update().catch(() => {});
}

/** One tab has the journals at a time. It gives them up when asked, once its last step is kept. */
function ownTheJournals() {
  const tabs = new BroadcastChannel("tarry");
  return new Promise(owned => {
    const hold = () => new Promise(release => {
      owned();
      tabs.onmessage = () => inTurn(async () => {
        await lastRequest;
        worker.terminate();
        release();
        show('<main><h1>Tarry</h1><div id="notices"></div></main>', { anew: true });
        say("Tarry is now open in another tab.", "Use it here", () => location.reload());
        await new Promise(() => {});
      });
    });
    navigator.locks.request("tarry", { ifAvailable: true }, lock => {
      if (lock) return hold();
      say("Tarry is open in another tab. Only one can write at a time.", "Use it here", () => tabs.postMessage(""));
      navigator.locks.request("tarry", hold);
    });
  });
}

addEventListener("DOMContentLoaded", async () => {
  if (!navigator.serviceWorker || !navigator.locks) {
    return say("The pocket needs an https address, and a browser that is not in private mode.");
  }
  const last = memory.recall(LAST);
  if (last) {
    current = last.url;
    show(last.raw.replace(PICTURE, "<img"), { anew: true });
    if (document.getElementById("turn")) toTheTurn();
  }
  let sent = false;
  addEventListener("submit", () => sent = true, { once: true });
  inTurn(() => ready.then(() => sent || go(current, "replaceState", !last)));
  try {
    await installed();
  } catch {
    return say("The download was cut short, or there is no room for it.", "Try again", () => location.reload());
  }
  document.getElementById("status")?.replaceChildren("Starting. The first time takes longest.");
  await ownTheJournals();
  tell("");
  worker = new Worker("worker.js", { type: "module" });
  worker.onerror = () => say(TROUBLES.failed);
  navigator.storage.persist?.().then(granted => persistent = granted);
  isReady();
});
