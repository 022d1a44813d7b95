// @ts-check
// The page's end of a helper: a web worker that runs `helper.js`.

import { contentsOf } from "./files.js";
import { program } from "./page.js";

/**
 * @typedef {object} Letter
 * @property {[WebAssembly.Module, string]} [start] The program and the role, in the first.
 * @property {string} [flag] An address that stops answering when the helper is interrupted.
 * @property {[string, Uint8Array][]} [files]
 * @property {Uint8Array} [message]
 */

/** A busy worker hears no message, and it shares no memory. But it can load an address. */
const newFlag = () => URL.createObjectURL(new Blob([]));

export class Helper {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {(Uint8Array | string)[]} Its messages, or why it crashed. */
  #inbox = [];
  /** @type {Map<string, Uint8Array>} */
  #sent = new Map();
  #flag = "";
  #role;

  /** @param {string} role */
  constructor(role) {
    this.#role = role;
  }

  /** @type {(message: Uint8Array, paths: string[]) => void} */
  send(message, paths) {
    if (!this.#worker) this.#start();
    const files = [...contentsOf(paths)].filter(([path, bytes]) => this.#sent.get(path) !== bytes);
    files.forEach(([path, bytes]) => this.#sent.set(path, bytes));
    this.#post({ files, message: message.slice() });
  }

  /** @type {() => Uint8Array | undefined} */
  receive() {
    const next = this.#inbox.shift();
    if (typeof next === "string") throw next;
    return next;
  }

  /** @type {() => boolean} */
  hasMail() {
    return this.#inbox.length > 0;
  }

  /** @type {() => void} */
  interrupt() {
    URL.revokeObjectURL(this.#flag);
    this.#flag = newFlag();
    this.#post({ flag: this.#flag });
  }

  /** @type {() => void} */
  stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#sent.clear();
    URL.revokeObjectURL(this.#flag);
  }

  /** @type {() => void} */
  #start() {
    this.#worker = new Worker(new URL("helper.js", import.meta.url), { type: "module", name: this.#role });
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = () => this.#hear("a part of the editor could not be loaded; check the connection");
    this.#flag = newFlag();
    this.#post({ start: [/** @type {WebAssembly.Module} */ (program.module), this.#role], flag: this.#flag });
  }

  /** @type {(letter: Letter) => void} */
  #post(letter) {
    this.#worker?.postMessage(letter);
  }

  /** @type {(news: Uint8Array | string) => void} */
  #hear(news) {
    if (typeof news === "string") this.stop();
    this.#inbox.push(news);
    program.wake();
  }
}
