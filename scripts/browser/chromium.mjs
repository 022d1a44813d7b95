// @ts-check
// What the scripts here share: a job on standard input, a browser, and an answer on standard output.

import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

// WebGL and WebGPU both run on SwiftShader, so no GPU is needed.
const SOFTWARE_GPU = [
  "--enable-unsafe-webgpu",
  "--enable-unsafe-swiftshader",
  "--enable-features=Vulkan",
  "--use-angle=swiftshader",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
  "--disable-gpu-watchdog",
];

/** @returns {string} */
function executable() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const path = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!path) throw new Error("there is no chromium on PATH, and CHROMIUM names none");
  return path;
}

/** @type {(flags?: string[]) => Promise<import("playwright-core").Browser>} */
export function launch(flags = []) {
  return chromium.launch({ executablePath: executable(), args: [...SOFTWARE_GPU, ...flags] });
}

/**
 * @template Job
 * @param {(browser: import("playwright-core").Browser, job: Job) => Promise<unknown>} work
 * @returns {Promise<void>}
 */
export async function answer(work) {
  const job = JSON.parse(readFileSync(0, "utf8"));
  const browser = await launch();
  try {
    console.log(JSON.stringify(await work(browser, job)));
  } finally {
    await browser.close();
  }
}

/**
 * A tab that waits long enough for a busy machine, and that reaches files only.
 * @param {import("playwright-core").Browser} browser
 * @param {import("playwright-core").BrowserContextOptions} options
 * @returns {Promise<{ page: import("playwright-core").Page, complaints: string[] }>}
 */
export async function open(browser, options) {
  const page = await browser.newPage({ offline: true, ...options });
  page.setDefaultTimeout(300_000);
  /** @type {string[]} */
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  return { page, complaints };
}
