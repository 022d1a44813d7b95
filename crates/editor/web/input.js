// @ts-check
// What comes into the page beyond what eframe listens for: files, the clipboard, the address, keys and the wheel.

import { program } from "./page.js";

const MOST_BYTES = 2 ** 30;
const LINK = "#graph=";
/** What the old `wheelDelta` counts for one notch of a wheel. */
const NOTCH = 120;
/** egui then scrolls as far for a notch as it does on a desktop. */
const LINES_A_NOTCH = 5;
/** A trackpad's events come closer together than this. */
const GESTURE_MS = 200;

/** @typedef {[kind: string, text: string, files: [string, Uint8Array][]]} Arrival */

/** @type {Arrival[]} */
const arrivals = [];

/** @type {(kind: string, text: string, files?: [string, Uint8Array][]) => void} */
function arrive(kind, text, files = []) {
  arrivals.push([kind, text, files]);
  program.wake();
}

/** @type {() => Arrival | undefined} */
export function takeArrival() {
  return arrivals.shift();
}

/** @type {(kind: string, files: File[]) => Promise<void>} */
async function readFiles(kind, files) {
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
    return arrive("failure", "A page takes at most 1 GiB of files at a time.");
  }
  /** @type {[string, Uint8Array][]} */
  const read = [];
  for (const file of files) {
    try {
      read.push([file.name, new Uint8Array(await file.arrayBuffer())]);
    } catch {
      return arrive("failure", `cannot read ${file.name}. If it is a folder, drop the files in it, or a zip of it.`);
    }
  }
  if (read.length > 0) arrive(kind, "", read);
}

/** @type {(accept: string) => void} */
export function pick(accept) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple: true });
  input.onchange = () => readFiles("picked", [...(input.files ?? [])]);
  input.click();
}

/**
 * For the menu's Paste. The keys need no permission.
 * @returns {Promise<void>}
 */
export async function readClipboard() {
  try {
    const [item] = await navigator.clipboard.read();
    if (item?.types.includes("image/png")) {
      await readFiles("dropped", [new File([await item.getType("image/png")], "image.png")]);
    } else if (item?.types.includes("text/plain")) {
      arrive("text", await (await item.getType("text/plain")).text());
    }
  } catch {
    arrive("failure", "The browser does not let this page read the clipboard. Paste with the keys.");
  }
}

/** @type {(packed: string) => void} */
export function copyLink(packed) {
  history.replaceState({ isOwn: true }, "", location.pathname + LINK + packed);
  navigator.clipboard
    .writeText(location.href)
    .catch(() => arrive("failure", "The browser does not let this page copy. The link is in the address bar."));
}

/**
 * Opens what the address names. A link that this page made is no news to it if it has its tabs back.
 * @type {(hasTabs: boolean) => void}
 */
export function readAddress(hasTabs) {
  const example = new URLSearchParams(location.search).get("example");
  if (history.state?.isOwn && hasTabs) return;
  if (location.hash.startsWith(LINK)) arrive("link", location.hash.slice(LINK.length));
  else if (example) arrive("example", example);
}

/**
 * A browser gives a wheel's turns in pixels, as it does a trackpad's. The editor zooms for one and pans for the other.
 * @type {(canvas: HTMLCanvasElement) => void}
 */
function tellWheelFromTrackpad(canvas) {
  let lastSwipe = -Infinity;
  /** @type {(event: WheelEvent & { wheelDeltaY?: number }) => void} */
  const convert = (event) => {
    if (event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL || event.ctrlKey) return;
    const turn = event.wheelDeltaY ?? 0;
    const notches = [turn, turn * devicePixelRatio].map((amount) => amount / NOTCH);
    const whole = notches.find((count) => Math.abs(count) > 0.5 && Math.abs(count - Math.round(count)) < 0.02);
    // On a Mac's trackpad, one is always three times the other.
    if (!whole || event.deltaX !== 0 || turn === -3 * event.deltaY || event.timeStamp - lastSwipe < GESTURE_MS) {
      lastSwipe = event.timeStamp;
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    const [deltaY, deltaMode] = [-Math.round(whole) * LINES_A_NOTCH, WheelEvent.DOM_DELTA_LINE];
    canvas.dispatchEvent(new WheelEvent("wheel", { deltaY, deltaMode, shiftKey: event.shiftKey }));
  };
  addEventListener("wheel", convert, { capture: true, passive: false });
}

/**
 * Keeps the browser from acting on the editor's shortcuts too, but for those that it turns into clipboard events.
 * @type {(shortcuts: string[]) => void}
 */
function claimKeys(shortcuts) {
  const claimed = new Set(shortcuts.filter((keys) => /Ctrl|Alt|F\d/.test(keys) && !/^Ctrl\+[CVX]$/.test(keys)));
  /** @type {(event: KeyboardEvent) => void} */
  const claim = (event) => {
    // With Alt, a Mac types accents.
    if (event.altKey && event.target instanceof HTMLInputElement) return;
    const held = [
      event.ctrlKey || event.metaKey ? "Ctrl" : "",
      event.altKey ? "Alt" : "",
      event.shiftKey ? "Shift" : "",
    ];
    const key = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace(/^(Key|Arrow)/, "");
    if (claimed.has([...held, key].filter(Boolean).join("+"))) event.preventDefault();
  };
  addEventListener("keydown", claim, { capture: true });
}

/** @type {(canvas: HTMLCanvasElement, shortcuts: string[]) => void} */
export function listen(canvas, shortcuts) {
  /** @type {(event: Event, files?: FileList) => void} */
  const take = (event, files) => {
    event.preventDefault();
    event.stopPropagation();
    void readFiles("dropped", [...(files ?? [])]);
  };
  /** @type {(event: DragEvent) => void} */
  const drop = (event) => {
    // Its node goes where the pointer is, which a drag does not tell eframe.
    canvas.dispatchEvent(
      new MouseEvent("mousemove", { clientX: event.clientX, clientY: event.clientY, bubbles: true }),
    );
    take(event, event.dataTransfer?.files);
    canvas.focus();
  };
  /** @type {(event: ClipboardEvent) => void} */
  const paste = (event) => {
    if (event.clipboardData?.files.length && document.activeElement === canvas) take(event, event.clipboardData.files);
  };
  addEventListener("dragover", (event) => take(event), { capture: true });
  addEventListener("drop", drop, { capture: true });
  addEventListener("paste", paste, { capture: true });
  addEventListener("hashchange", () => readAddress(false));
  // The graph is then in storage, and the address would go out of date.
  addEventListener("kept", () => arrivals.length > 0 || history.replaceState(null, "", location.pathname));
  claimKeys(shortcuts);
  tellWheelFromTrackpad(canvas);
}
