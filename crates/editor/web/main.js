// @ts-check
// Starts the editor, or says why it cannot run.

import { mirrored } from "./files.js";
import { fuse } from "./fuse.js";
import { listen, readAddress } from "./input.js";
import init, { addFile, shortcuts, start, wake } from "./noiseloom.js";
import { program, showEditor, showNotice, showStopped } from "./page.js";
import { load } from "./storage.js";

/** @returns {Promise<string | undefined>} */
async function whyNoWebGpu() {
  if (!isSecureContext) return "Browsers offer it only to pages with a secure address.";
  if (!navigator.gpu) return "This browser does not have it.";
  if (!(await navigator.gpu.requestAdapter())) return "This browser has it, but found no graphics card to use.";
}

/** @returns {Promise<WebAssembly.Module>} */
async function compile() {
  const response = await fetch("noiseloom_bg.wasm");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  fuse(bytes);
  return WebAssembly.compile(bytes);
}

/** @returns {Promise<void>} */
async function run() {
  const reason = await whyNoWebGpu();
  if (reason) return showNotice("no-webgpu", reason);
  const [module, resumed] = await Promise.all([compile(), load()]);
  await init({ module_or_path: module });
  Object.assign(program, { module, wake });
  mirrored.forEach((bytes, path) => addFile(path, bytes));
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  await start(canvas, resumed);
  listen(canvas, shortcuts());
  readAddress(resumed.length > 0);
  showEditor();
  canvas.focus();
}

run().catch((error) => showStopped(`It could not be started: ${error}`));
