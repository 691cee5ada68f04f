// The pages work without this. It adds live updates, drafts, retries and the check of sealed dice.

/** How requests travel. The pocket, which has no server, puts its own in place of these. */
const carrying = Object.assign({
  fetch: (address, options) => fetch(address, options),
  here: () => location.pathname + location.search,
  arrive: (address, how) => history[how](null, "", address),
  streams: true,
}, globalThis.carrier);

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const memory = {
  recall: key => { try { return JSON.parse(localStorage.getItem(key)); } catch { return null; } },
  keep: (key, value) => {
    try { value === null ? localStorage.removeItem(key) : localStorage.setItem(key, JSON.stringify(value)); }
    catch { /* Storage is full or forbidden, so a draft lasts only as long as its page. */ }
  },
};
const keyOf = name => `tarry ${document.body.dataset.home ?? ""} ${document.body.dataset.seat ?? ""} ${name}`;
// A field can be called `id` or `action`, and would then hide its form's own.
const draftKey = form => keyOf(`draft ${form.getAttribute("id")}`);

// ---- Drafts. Each has its `once`, if it was sent and no answer came, so that it is never kept twice.

const fieldsOf = form => all("input:not([type=hidden], [type=file], [readonly]), select, textarea", form)
  .filter(field => !field.closest(".word"));
const isTick = field => field.type === "checkbox" || field.type === "radio";
const nameOf = (field, at) => `${at} ${field.name} ${isTick(field) ? field.value : ""}`;

function keepDraft(form, once) {
  const values = Object.fromEntries(fieldsOf(form).map((f, at) => [nameOf(f, at), isTick(f) ? f.checked : f.value]));
  memory.keep(draftKey(form), { values, once: once ?? memory.recall(draftKey(form))?.once });
}

function restoreDraft(form) {
  const { values } = memory.recall(draftKey(form)) ?? {};
  fieldsOf(form).forEach((field, at) => {
    const value = values?.[nameOf(field, at)], part = isTick(field) ? "checked" : "value";
    if (value !== undefined && field[part] !== value) field[part] = value;
  });
}

// ---- Showing a page in place of this one, changing only what differs.

function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open" && name !== "aria-busy") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const kind = node => `${node.nodeName} ${node.getAttribute?.("id")} ${node.getAttribute?.("name")}`;
  const spare = new Map();
  for (const node of old.childNodes) spare.get(kind(node))?.push(node) ?? spare.set(kind(node), [node]);
  const pairs = [...fresh.childNodes].map(node => [spare.get(kind(node))?.shift(), node]);
  const staying = new Set(pairs.map(([had]) => had));
  for (const node of [...old.childNodes]) if (!staying.has(node)) node.remove();
  pairs.forEach(([had, node], at) => {
    if (had) morph(had, node);
    if (old.childNodes[at] !== (had ?? node)) old.insertBefore(had ?? node, old.childNodes[at] ?? null);
  });
}

const toTheTurn = () => {
  const wide = getComputedStyle(document.getElementById("turn") ?? document.body).position === "sticky";
  if (wide) scrollTo(0, document.body.scrollHeight);
  else document.getElementById("turn")?.scrollIntoView();
};

function show(html, { keepNotices = false, anew = false } = {}) {
  const page = new DOMParser().parseFromString(html, "text/html"), turn = document.getElementById("turn");
  const lines = document.getElementById("lines"), end = lines?.getBoundingClientRect().bottom;
  const reading = end === undefined || end > innerHeight + 40, top = turn?.getBoundingClientRect().top;
  if (keepNotices) page.getElementById("notices").replaceWith(document.getElementById("notices").cloneNode(true));
  if (anew) document.body.replaceChildren();
  document.title = page.title;
  morph(document.body, page.body);
  // What is under the thumb stays there as the story grows, unless they are reading further up.
  if (!reading && turn?.isConnected) {
    const wide = getComputedStyle(turn).position === "sticky";
    wide ? toTheTurn() : scrollBy(0, turn.getBoundingClientRect().top - top);
  }
  settle();
}

function tell(message) {
  const notice = Object.assign(document.createElement("div"), { className: "notice problem", role: "alert" });
  notice.append(Object.assign(document.createElement("p"), { textContent: message }),
    Object.assign(document.createElement("a"), { className: "shut", href: "#", textContent: "Close" }));
  document.getElementById("notices").replaceChildren(...(message ? [notice] : []));
}

// ---- Sealed dice. The seal is on this device before the word is chosen, and the word is its own.

function newWord(form) {
  const holder = form.querySelector(".word");
  if (!holder) return null;
  const word = [...crypto.getRandomValues(new Uint8Array(8))].map(n => n.toString(16).padStart(2, "0")).join("");
  memory.keep(keyOf("words"), [...(memory.recall(keyOf("words")) ?? []).slice(-50), [word, holder.dataset.seal]]);
  return word;
}

function checkDice() {
  const seals = new Map(memory.recall(keyOf("words")) ?? []);
  for (const mark of all("[data-sealed]")) {
    const [word, secret, dice] = JSON.parse(mark.dataset.sealed);
    if (!seals.has(word)) continue;
    const right = sealOf(secret) === seals.get(word)
      && dice.every(([k, sides, face], at) => k === at + 1 && faceOf({ secret, word }, k, { sides, lowest: 1 }) === face);
    mark.className = right ? "" : "wrong";
    mark.textContent = right ? "✓ checked on this device" : "✗ These dice do not fit the seal and your word.";
  }
}

// ---- Sending. One thing is under way at a time, so an older page never replaces a newer.

let queue = Promise.resolve(), told = null, stream = null;
const inTurn = work => queue = queue.then(work).catch(error => console.warn(error));
const pause = ms => new Promise(resume => setTimeout(resume, ms));

async function posted(address, body) {
  for (const wait of [500, 1000, 2000, 4000, null]) {
    try {
      const answer = await carrying.fetch(address, { method: "POST", body });
      if (answer.status < 502) return { answer, html: await answer.text() };
    } catch { /* It is sent again. */ }
    if (wait === null) return {};
    tell("The table does not answer. Trying again…");
    await pause(wait);
  }
}

async function send(form, fields) {
  const multipart = [...fields.values()].some(value => value instanceof File && value.name);
  const body = multipart ? fields : new URLSearchParams([...fields].filter(([, value]) => !(value instanceof File)));
  const { answer, html } = await posted(form.getAttribute("action"), body);
  form.removeAttribute("aria-busy");
  if (!answer) return tell("The table cannot be reached. What you wrote is kept here: send it again later.");
  const sorry = /<div id="sorry"/.test(html) && new DOMParser().parseFromString(html, "text/html");
  if (sorry) return tell(all("#sorry p", sorry).map(p => p.textContent).join(" "));
  if (!answer.ok) {
    if (fieldsOf(form).length) keepDraft(form, "");
    return show(html);
  }
  memory.keep(draftKey(form), null);
  form.reset();
  for (const fold of [form.closest("details"), ...all("details", form)]) fold?.removeAttribute("open");
  const to = new URL(answer.url, location.href), was = new URL(carrying.here(), location.href);
  const moves = !answer.redirected || to.pathname !== was.pathname;
  carrying.arrive(answer.redirected ? to.pathname + to.search : carrying.here(), moves ? "pushState" : "replaceState");
  show(html, { anew: moves });
  if (moves) scrollTo(0, 0);
  if (document.getElementById("turn")) toTheTurn();
}

addEventListener("submit", event => {
  const form = event.target;
  if (form.getAttribute("method") !== "post" || form.getAttribute("id") === "join") return;
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  const fields = new FormData(form), button = event.submitter, word = newWord(form);
  if (button?.name) fields.append(button.name, button.value);
  if (word) fields.set("o.word", word);
  if (fieldsOf(form).length) {
    fields.set("once", memory.recall(draftKey(form))?.once || fields.get("once"));
    keepDraft(form, fields.get("once"));
  }
  form.setAttribute("aria-busy", "true");
  inTurn(() => send(form, fields));
});

addEventListener("input", ({ target }) => target.form?.getAttribute("method") === "post" && keepDraft(target.form));
addEventListener("keydown", event => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form?.requestSubmit();
});
addEventListener("click", event => {
  const { target } = event;
  if (target.matches(".shut")) {
    event.preventDefault();
    tell("");
  } else if (target.dataset.copy) {
    document.getElementById(target.dataset.copy).select();
    document.execCommand("copy"); // plain http has no navigator.clipboard
    target.textContent = "Copied";
  } else if (target.matches(".tools > details > summary")) {
    for (const fold of all(".tools > details[open]")) if (fold !== target.parentNode) fold.open = false;
    // It opens below the other tools, which on a phone is off the screen.
    if (!target.parentNode.open) requestAnimationFrame(() => target.parentNode.scrollIntoView({ block: "center" }));
  }
});
addEventListener("popstate", () => carrying.streams && !location.hash && location.reload());

// ---- Following the game. A browser allows few streams to one host, so a hidden page closes its own.

async function refresh() {
  if (told === document.body.dataset.receipt || !("live" in document.body.dataset)) return;
  const receipt = told, answer = await carrying.fetch(carrying.here(), { headers: { "Tarry-Update": "yes" } }).catch(() => null);
  if (!answer || answer.status >= 500) return void setTimeout(() => inTurn(refresh), 1000);
  show(await answer.text(), { keepNotices: answer.ok });
  if (told === receipt) told = document.body.dataset.receipt;
}

function follow() {
  const address = !document.hidden && carrying.streams && document.body.dataset.home;
  if (stream && stream.address === address && stream.readyState !== EventSource.CLOSED) return;
  if (stream) stream.close();
  if (!(stream = address && Object.assign(new EventSource(`${address}stream`), { address }))) return;
  stream.onmessage = ({ data }) => { told = data; inTurn(refresh); };
  stream.onerror = () => setTimeout(follow, 3000);
}

function settle() {
  all("form[method=post]").forEach(restoreDraft);
  checkDice();
  follow();
  const notice = document.getElementById("told");
  if (notice) setTimeout(() => notice.remove(), 6000);
}

document.documentElement.classList.add("scripted");
document.addEventListener("visibilitychange", follow);
document.getElementById("join")?.submit();
settle();
if (!location.search && document.getElementById("turn")) toTheTurn();
