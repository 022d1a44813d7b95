// @ts-check
// The built site in a browser's tab, and the gestures that tests make in it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const FOLDER = "/some/folder/";
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 300_000);
/** As few as any host knows. WebAssembly is not among them. */
const TYPES = new Map([
  [".html", "text/html"],
  [".js", "text/javascript"],
  [".css", "text/css"],
  [".svg", "image/svg+xml"],
]);

/** @typedef {{ label: string, value: string, x: number, y: number, width: number, height: number }} Widget */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ name: string, bytes: Buffer }} NamedFile */

/**
 * Serves a site from a sub-folder, with no header but a file's type.
 * @type {(site: string) => Promise<{ address: string, close: () => void }>}
 */
export async function serve(site) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname;
    const name = path === FOLDER ? "index.html" : basename(path);
    const body = path.startsWith(FOLDER) ? await readFile(join(site, name)).catch(() => undefined) : undefined;
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES.get(extname(name)) ?? "application/octet-stream" });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { address: `http://localhost:${port}${FOLDER}`, close: () => server.close() };
}

/** @type {<T>(what: string, look: () => Promise<T | undefined | false>) => Promise<T>} */
export async function until(what, look) {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await sleep(100)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`${what} never came`);
}

export class Editor {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    /** @type {string[]} Errors and warnings, and requests that went elsewhere. */
    this.complaints = [];
  }

  /** @type {(context: import("playwright-core").BrowserContext, address: string) => Promise<Editor>} */
  static async open(context, address) {
    const editor = new Editor(await context.newPage());
    const { page, complaints } = editor;
    const site = new URL(".", address).href;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => {
      // An interrupted helper finds that out by failing to load a blob.
      const isExpected = message.location().url.startsWith("blob:");
      if (["error", "warning"].includes(message.type()) && !isExpected) complaints.push(message.text());
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(site) && !request.url().startsWith("blob:")) complaints.push(request.url());
    });
    await page.goto(address);
    await editor.started();
    return editor;
  }

  /** @returns {Promise<void>} */
  async started() {
    await this.page.locator("#loading").waitFor({ state: "hidden" });
    assert.equal((await this.page.locator("#notice").isVisible()) && (await this.page.innerText("#notice")), false);
    await this.widgets();
  }

  /** @returns {Promise<void>} */
  async reload() {
    await this.page.reload();
    await this.started();
  }

  /**
   * Calls a function that the program exports, after two of its frames.
   * @type {(name: string) => Promise<any>}
   */
  call(name) {
    return this.page.evaluate(async (name) => {
      const program = await import(new URL("noiseloom.js", location.href).href);
      program[name]();
      for (let frames = 0; frames < 2; frames++) {
        program.wake();
        await new Promise(requestAnimationFrame);
      }
      return program[name]();
    }, name);
  }

  /** @returns {Promise<Widget[]>} */
  async widgets() {
    /** @type {[string, string, number, number, number, number][]} */
    const all = await this.call("widgets");
    return all.map(([label, value, left, top, right, bottom]) => {
      return { label, value, x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
    });
  }

  /**
   * Waits for a widget with this label or text. Of several it gives the last.
   * @type {(wanted: string | RegExp) => Promise<Widget>}
   */
  find(wanted) {
    /** @type {(text: string) => boolean} */
    const fits = (text) => (typeof wanted === "string" ? text === wanted : wanted.test(text));
    return until(String(wanted), async () => {
      const found = (await this.widgets()).filter(({ label, value }) => fits(label || value));
      return found.sort((a, b) => a.y - b.y || a.x - b.x).at(-1);
    });
  }

  /** @type {(wanted: RegExp) => Promise<boolean>} */
  async shows(wanted) {
    return (await this.widgets()).some(({ label, value }) => wanted.test(label || value));
  }

  /**
   * Until every picture is drawn.
   * @returns {Promise<void>}
   */
  async settle() {
    await until("rest", async () => !(await this.call("isBusy")) && !(await this.call("isBusy")));
  }

  /**
   * The levels that the screen has in some widgets.
   * @type {(widgets: Widget[]) => Promise<number[]>}
   */
  async pixels(widgets) {
    const png = (await this.page.screenshot({ scale: "css" })).toString("base64");
    return this.page.evaluate(async ([png, widgets]) => {
      const screen = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))]));
      const copy = new OffscreenCanvas(screen.width, screen.height).getContext("2d", { willReadFrequently: true });
      copy?.drawImage(screen, 0, 0);
      return widgets.flatMap(({ x, y, width, height }) => [
        ...(copy?.getImageData(x - width / 2, y - height / 2, width, height).data ?? []),
      ]);
    }, /** @type {const} */ ([png, widgets]));
  }

  /** @type {(at: Point) => Promise<void>} */
  async hover({ x, y }) {
    await this.page.mouse.move(x, y);
    await this.call("wake");
  }

  /** @type {(target: string | RegExp | Point, button?: "left" | "right") => Promise<void>} */
  async click(target, button = "left") {
    const at = typeof target === "string" || target instanceof RegExp ? await this.find(target) : target;
    await this.hover(at);
    await this.page.mouse.click(at.x, at.y, { button });
    await this.call("wake");
  }

  /** @type {(from: Point, to: Point, button?: "left" | "right") => Promise<void>} */
  async drag(from, to, button = "left") {
    await this.hover(from);
    await this.page.mouse.down({ button });
    for (const share of [0, 0.3, 0.7, 1]) {
      await this.hover({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
    }
    await this.page.mouse.up({ button });
    await this.call("wake");
  }

  /** @type {(keys: string) => Promise<void>} */
  async press(keys) {
    await this.page.keyboard.press(keys);
    await this.call("wake");
  }

  /**
   * Types over what is in the focused box.
   * @type {(text: string) => Promise<void>}
   */
  async enter(text) {
    await this.call("wake");
    await this.press("Control+a");
    await this.page.keyboard.type(text);
    await this.call("wake");
    await this.press("Enter");
  }

  /** @type {(files: NamedFile[], at: Point) => Promise<void>} */
  async drop(files, at) {
    const plain = files.map(({ name, bytes }) => ({ name, base64: bytes.toString("base64") }));
    await this.page.evaluate(([files, { x, y }]) => {
      const dataTransfer = new DataTransfer();
      for (const { name, base64 } of files) {
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
      }
      const options = { dataTransfer, clientX: x, clientY: y, bubbles: true, cancelable: true };
      document.querySelector("canvas")?.dispatchEvent(new DragEvent("drop", options));
    }, /** @type {const} */ ([plain, at]));
  }

  /** @type {(gesture: () => Promise<unknown>) => Promise<NamedFile>} */
  async download(gesture) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), gesture()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }
}
