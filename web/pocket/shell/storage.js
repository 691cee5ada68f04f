// The data folder, kept in IndexedDB in small pieces. A step changes a few, and they are written in
// one transaction, so a step costs little in a long journal, and is kept whole or not at all.

const PIECE = 16384, SIZE = -1, STORE = "pieces";

const outcome = request => new Promise((resolve, reject) => {
  request.onsuccess = request.oncomplete = () => resolve(request.result);
  request.onabort = () => reject(request.error);
  if (request instanceof IDBRequest) request.onerror = request.onabort;
});

function differs(now, was, from) {
  const to = Math.min(from + PIECE, now.length);
  if (to !== Math.min(from + PIECE, was.length)) return true;
  const words = (to - from) >> 2;
  const [a, b] = [now, was].map(bytes => new Uint32Array(bytes.buffer, bytes.byteOffset + from, words));
  for (let at = 0; at < words; at++) if (a[at] !== b[at]) return true;
  return now.subarray(from + 4 * words, to).some((byte, at) => byte !== was[from + 4 * words + at]);
}

export class Storage {
  kept = new Map(); // by path, each file as storage has it
  damaged = new Set();

  static async open() {
    const opening = indexedDB.open("tarry", 1), storage = new Storage();
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    storage.db = await outcome(opening);
    const store = storage.db.transaction(STORE).objectStore(STORE);
    const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(outcome));
    const lacking = new Map();
    keys.forEach(([path, at], i) => {
      const file = storage.kept.get(path), piece = values[i];
      if (at === SIZE) storage.kept.set(path, new Uint8Array(piece)), lacking.set(path, piece);
      else if (file && at * PIECE + piece.length <= file.length) {
        file.set(piece, at * PIECE), lacking.set(path, lacking.get(path) - piece.length);
      } else storage.damaged.add(path);
    });
    for (const [path, bytes] of lacking) if (bytes) storage.damaged.add(path);
    return storage;
  }

  *files(FS, folder = "/data") {
    for (const name of FS.readdir(folder).filter(name => !name.startsWith("."))) {
      const path = `${folder}/${name}`, { node } = FS.lookupPath(path);
      if (FS.isDir(node.mode)) yield* this.files(FS, path);
      else yield [path, node.contents?.subarray(0, node.usedBytes) ?? new Uint8Array()];
    }
  }

  /** Makes Python's files what storage has: at the start, and when a step could not be kept. */
  restore(FS) {
    FS.mkdirTree("/data");
    for (const [path] of [...this.files(FS)]) FS.unlink(path);
    for (const [path, bytes] of this.kept) {
      FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      FS.writeFile(path, bytes);
    }
  }

  async save(FS) {
    const files = new Map(this.files(FS)), none = new Uint8Array(), changed = [];
    const writing = this.db.transaction(STORE, "readwrite", { durability: "strict" }), store = writing.objectStore(STORE);
    const done = outcome(writing), from = (path, at) => IDBKeyRange.bound([path, at], [path, Infinity]);
    try {
      for (const path of this.kept.keys()) if (!files.has(path)) store.delete(from(path, SIZE));
      for (const [path, now] of files) {
        const was = this.kept.get(path);
        if (now.length !== was?.length) store.put(now.length, [path, SIZE]);
        if (now.length < was?.length) store.delete(from(path, Math.ceil(now.length / PIECE)));
        for (let at = 0; at < now.length; at += PIECE) {
          if (!differs(now, was ?? none, at)) continue;
          changed.push([path, at, now.slice(at, at + PIECE)]);
          store.put(changed.at(-1)[2], [path, at / PIECE]);
        }
      }
    } catch (error) {
      done.catch(() => {});
      writing.abort();
      throw error;
    }
    await done;
    for (const path of this.kept.keys()) if (!files.has(path)) this.kept.delete(path);
    for (const [path, now] of files) if (now.length !== this.kept.get(path)?.length) this.kept.set(path, now.slice());
    for (const [path, at, piece] of changed) this.kept.get(path).set(piece, at);
  }
}
