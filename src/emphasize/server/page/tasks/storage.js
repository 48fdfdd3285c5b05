// What this browser keeps. Choices go in localStorage, which is written at once, so that even an
// instant reload finds them. The open file is too large for it, and goes in IndexedDB.

const PREFIX = "emphasize:";
const FORMAT = 1;
const MOST_FILES = 5; // one for each tab that has a file open

function parsed(json) {
  const { format, value } = JSON.parse(json) ?? {};
  return format === FORMAT ? value : null;
}

/** Null if there is none, or none that can be read. */
export function load(name, area = "localStorage") {
  try {
    return parsed(window[area].getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function save(name, value, area = "localStorage") {
  window[area].setItem(PREFIX + name, JSON.stringify({ format: FORMAT, value }));
}

export function onChangeInOtherTab(listener) {
  window.addEventListener("storage", ({ key, storageArea }) => {
    if (key?.startsWith(PREFIX) && storageArea === localStorage) listener(key.slice(PREFIX.length));
  });
}

export async function eraseAll() {
  for (const area of [localStorage, sessionStorage]) {
    for (const key of Object.keys(area)) if (key.startsWith(PREFIX)) area.removeItem(key);
  }
  await withFiles((files) => files.clear());
}

export const loadFile = async (id) => (await withFiles((files) => files.get(id)))?.file;

export const eraseFile = (id) => withFiles((files) => files.delete(id));

export function saveFile(id, file) {
  return withFiles((files) => {
    files.put({ file, time: Date.now() }, id);
    const oldestFirst = files.index("time").getAllKeys();
    oldestFirst.onsuccess = () => oldestFirst.result.slice(0, -MOST_FILES).forEach((key) => files.delete(key));
  });
}

let database;

/** The result of the request that `use` returns, once its transaction is done. */
async function withFiles(use) {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("emphasize", FORMAT);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files").createIndex("time", "time");
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  const transaction = (await database).transaction("files", "readwrite");
  const request = use(transaction.objectStore("files"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request?.result);
    transaction.onabort = () => reject(transaction.error);
  });
}
