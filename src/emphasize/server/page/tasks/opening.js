// Taking a file that was picked or dropped.

import { savedReview } from "./keeping.js";

let latest;

export async function openPicked(store, picked) {
  const { limit } = store.state.settings;
  if (picked.size > limit) return store.complain(`${picked.name} is over ${limit / 1e6} MB; use emphasize apply on the command line.`, "opening");
  latest = picked;
  // A copy, since a browser refuses to send a file again once it has changed on disk.
  const bytes = await picked.arrayBuffer().catch(() => null);
  if (latest !== picked) return;
  if (!bytes) return store.complain(`${picked.name} can't be read; check that it is a file, and that it is still there.`, "opening");
  // The ending is part of it, since it decides how the same bytes are read.
  const id = `${hashOf(bytes)}.${picked.name.split(".").at(-1).toLowerCase()}`;
  store.openFile(id, new File([bytes], picked.name), savedReview(id));
}

export function openDropped(store, { files, items }) {
  const folder = [...items].map((item) => item.webkitGetAsEntry?.()).find((entry) => entry?.isDirectory);
  if (files.length > 1) store.complain(`Drop one file at a time; that was ${files.length}. The command line takes many at once.`, "opening");
  else if (folder) store.complain(`${folder.name} is a folder; drop one file from it. The command line takes whole folders.`, "opening");
  else openPicked(store, files[0]);
}

/** Two 32-bit multiplicative hashes and the size. Browsers offer SHA-256 only on secure origins. */
function hashOf(buffer) {
  const bytes = new Uint8Array(buffer);
  let [first, second] = [0x811c9dc5, 0x9e3779b9];
  for (let index = 0; index < bytes.length; index++) {
    first = Math.imul(first ^ bytes[index], 0x01000193);
    second = Math.imul(second ^ (second >>> 15) ^ bytes[index], 0x85ebca6b);
  }
  return [first >>> 0, second >>> 0, bytes.length].map((part) => part.toString(16)).join("-");
}
