// @ts-check
// Runs JavaScript that imports three.js, as a page would.

import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { open } from "./chromium.mjs";

const BUILD = fileURLToPath(new URL("node_modules/three/build", import.meta.url));
const IMPORTS = { three: "/three.module.js", "three/webgpu": "/three.webgpu.js", "three/tsl": "/three.tsl.js" };

/**
 * What the module leaves in `globalThis.result`.
 * @param {import("playwright-core").Browser} browser
 * @param {string} module
 * @param {Record<string, string>} files What it may fetch, by path.
 * @returns {Promise<unknown>}
 */
export async function runModule(browser, module, files) {
  const html = `<link rel="icon" href="data:,">
    <script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>
    <script type="module">${module}</script>`;
  const { page, complaints } = await open(browser, {});
  // Every request is answered here, and none leaves the browser.
  await page.route("**/*", (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname === "/") return route.fulfill({ body: html, contentType: "text/html" });
    return route.fulfill(pathname in files ? { body: files[pathname] } : { path: join(BUILD, pathname) });
  });
  await page.goto("http://localhost/");
  while (complaints.length === 0 && !(await page.evaluate("'result' in globalThis"))) await page.waitForTimeout(100);
  if (complaints.length > 0) throw new Error(complaints.join("\n"));
  return page.evaluate("result");
}
