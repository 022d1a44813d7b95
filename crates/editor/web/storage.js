// @ts-check
// Keeps files in IndexedDB. A *record* is one file with the files that it names, and its key is that file's path.
//
// A page holds a lock on the record of each of its tabs, so no two pages write the same one. It also lists those in
// its session storage, which tells a reload from a new page.

import { contentsOf, mirrored } from "./files.js";
import { program } from "./page.js";

/** Its keys are a record's key and a path. */
const STORE = "files";
const TABS = "/home/recovery/";
const GROUPS = "/home/groups/";
/** The page that was here before a reload may take this long to let go of its locks. */
const HANDOVER_MS = 1500;

const CAUSES = new Map([
  ["QuotaExceededError", "the browser's storage is full. Save the graph before you leave."],
  ["ConstraintError", "another page has saved a group of that name. Save this one under another."],
]);

/** @typedef {Map<string, Uint8Array>} Files */

/** @type {Promise<IDBDatabase>} */
let database;
/** @type {Map<string, Files>} What each record holds. */
const stored = new Map();
/** @type {Map<string, Files>} What each is to hold. */
const queued = new Map();
/** @type {Map<string, () => void>} How to let go of each lock. */
const locks = new Map();
/** @type {Set<string>} */
const ownTabs = new Set();
/** @type {Set<string>} The queued records that are to be removed only if no other page has them. */
const foreign = new Set();
/** @type {Set<string>} The records whose last write failed. */
const outdated = new Set();
/** @type {string | undefined} */
let failure;
let isWriting = false;
let atStake = { hasChanges: false, isExporting: false };

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @returns {Promise<IDBDatabase>} */
async function open() {
  const request = indexedDB.open("noiseloom", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return resultOf(request);
}

/** @type {(error: unknown) => void} */
function fail(error) {
  const forbidden = "the browser does not let this page use its storage. Save the graph before you leave.";
  failure = (error instanceof DOMException && CAUSES.get(error.name)) || forbidden;
  program.wake();
}

/** @type {(key: string, options: LockOptions) => Promise<boolean>} */
function lock(key, options) {
  return new Promise((resolve) => {
    /** @type {(granted: Lock | null) => Promise<void> | undefined} */
    const hold = (granted) => {
      resolve(granted !== null);
      return granted ? new Promise((release) => locks.set(key, release)) : undefined;
    };
    navigator.locks.request(key, options, hold).catch(() => resolve(false));
  });
}

/** @type {(key: string) => void} */
function unlock(key) {
  locks.get(key)?.();
  locks.delete(key);
}

/**
 * Reads every record that no other page has, into `mirrored`. Gives those of the tabs that this page had before.
 * @returns {Promise<string[]>}
 */
export async function load() {
  addEventListener("beforeunload", (event) => {
    const isUnkept = atStake.hasChanges && (isWriting || outdated.size > 0);
    if (isUnkept || atStake.isExporting) event.preventDefault();
  });
  database = open();
  try {
    /** @type {string[]} */
    const before = JSON.parse(sessionStorage.getItem(location.pathname) ?? "[]");
    const store = async () => (await database).transaction(STORE).objectStore(STORE);
    const entries = /** @type {[string, string][]} */ (await resultOf((await store()).getAllKeys()));
    const loads = [...new Set(entries.map(([key]) => key))].map(async (key) => {
      const options = before.includes(key) ? { signal: AbortSignal.timeout(HANDOVER_MS) } : { ifAvailable: true };
      if (key.startsWith(TABS) && !(await lock(key, options))) return;
      const [own, range] = [await store(), IDBKeyRange.bound([key], [key, []])];
      const [keys, contents] = await Promise.all([resultOf(own.getAllKeys(range)), resultOf(own.getAll(range))]);
      const paths = /** @type {[string, string][]} */ (keys).map(([, path]) => path);
      paths.forEach((path, place) => mirrored.set(path, contents[place]));
      stored.set(key, contentsOf(paths));
      // The page that it belongs to may yet come back for it.
      if (!before.includes(key)) unlock(key);
    });
    await Promise.all(loads);
    return before.filter((key) => stored.has(key));
  } catch (error) {
    fail(error);
    return [];
  }
}

/**
 * In one transaction, so that a record is never half new.
 * @type {(key: string, files: Files) => Promise<void>}
 */
async function write(key, files) {
  const transaction = (await database).transaction(STORE, "readwrite");
  const [store, before] = [transaction.objectStore(STORE), stored.get(key) ?? new Map()];
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  // Other pages write the records that are no tab's, so what those hold is not known.
  const known = key.startsWith(TABS) ? before : new Map();
  // No dialog has warned of replacing a group that another page has saved since this one started.
  if (key.startsWith(GROUPS) && !stored.has(key)) store.add(files.get(key), [key, key]);
  if (known.size === 0) store.delete(IDBKeyRange.bound([key], [key, []]));
  known.forEach((_, path) => files.has(path) || store.delete([key, path]));
  files.forEach((bytes, path) => known.get(path) === bytes || store.put(bytes, [key, path]));
  transaction.commit();
  await done;
  stored.set(key, files);
}

/** @returns {Promise<void>} */
async function flush() {
  if (isWriting) return;
  isWriting = true;
  let hasFailed = false;
  for (const [key, files] of queued) {
    queued.delete(key);
    try {
      if (!foreign.delete(key)) await write(key, files);
      // It may be the only copy of what has just failed to be written.
      else if (!hasFailed)
        await navigator.locks.request(key, { ifAvailable: true }, (free) => free && write(key, files));
      outdated.delete(key);
      if (key.startsWith(TABS)) dispatchEvent(new Event("kept"));
    } catch (error) {
      hasFailed = true;
      if (key.startsWith(TABS)) outdated.add(key);
      fail(error);
    }
  }
  isWriting = false;
}

/** @type {(key: string, paths: string[]) => void} */
export function keep(key, paths) {
  queued.set(key, contentsOf(paths));
  void flush();
}

/** @type {(key: string) => void} */
export function forget(key) {
  if (!ownTabs.has(key)) foreign.add(key);
  keep(key, []);
}

/** @type {() => void} */
function listOwnTabs() {
  try {
    sessionStorage.setItem(location.pathname, JSON.stringify([...ownTabs]));
  } catch {
    // A reload then offers them as it would another page's.
  }
}

/** @type {(key: string) => void} */
export function claim(key) {
  if (!locks.has(key)) void lock(key, {});
  ownTabs.add(key);
  listOwnTabs();
}

/** @type {(key: string) => void} */
export function release(key) {
  unlock(key);
  ownTabs.delete(key);
  listOwnTabs();
}

/** @type {() => string | undefined} */
export function takeFailure() {
  const latest = failure;
  failure = undefined;
  return latest;
}

/** @type {(hasChanges: boolean, isExporting: boolean) => void} */
export function setAtStake(hasChanges, isExporting) {
  atStake = { hasChanges, isExporting };
}
