// @ts-check
// Files on their way out of the program.

/** Some browsers read a download's bytes only once the artist has chosen a place for it. */
const DOWNLOAD_LIFETIME_MS = 600_000;

/**
 * A copy of each file that is kept in storage, or that a helper needs.
 * @type {Map<string, Uint8Array>}
 */
export const mirrored = new Map();

/**
 * The bytes are the program's own memory, and hold only during the call.
 * @type {(path: string, bytes: Uint8Array) => void}
 */
export function mirror(path, bytes) {
  mirrored.set(path, bytes.slice());
}

/** @type {(paths: string[]) => Map<string, Uint8Array>} */
export function contentsOf(paths) {
  return new Map(paths.map((path) => [path, mirrored.get(path) ?? new Uint8Array()]));
}

/** @type {(name: string, bytes: Uint8Array<ArrayBuffer>) => void} */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFETIME_MS);
}
