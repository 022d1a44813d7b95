// @ts-check
// `scripts/bench-web` runs this, with the site in SITE and the command line in NOISELOOM.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launch } from "./chromium.mjs";
import { Editor, serve } from "./editor-driver.mjs";

const { SITE = "", NOISELOOM = "" } = process.env;
const EXAMPLES = ["marble", "cobblestones", "canyon"];
const RUNS = 2;

/** @type {(work: () => unknown) => Promise<number>} */
async function leastSeconds(work) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    await work();
    times.push((performance.now() - start) / 1000);
  }
  return Math.min(...times);
}

/** @type {(example: string, fuses: boolean) => Promise<number>} */
async function inBrowser(example, fuses) {
  const context = await browser.newContext({ viewport: { width: 1000, height: 700 } });
  if (!fuses) await context.addInitScript(() => (WebAssembly.validate = () => false));
  const editor = await Editor.open(context, `${site.address}?example=${example}`);
  await editor.settle();
  await editor.press("Control+e");
  await editor.find(/^This writes/);
  await editor.download(() => editor.click("Export"));
  await editor.settle();
  const seconds = await leastSeconds(() => editor.download(() => editor.press("Alt+e")));
  await context.close();
  return seconds;
}

const [site, browser, cwd] = [await serve(SITE), await launch(), mkdtempSync(join(tmpdir(), "noiseloom-"))];
console.log(
  "| Example | Command line | Browser | Share of its speed | With no fused multiply-add |\n|---|---|---|---|---|",
);
for (const example of EXAMPLES) {
  const native = await leastSeconds(() =>
    execFileSync(NOISELOOM, ["render", example, "--threads", "1"], { cwd, stdio: "pipe" }),
  );
  const [fused, emulated] = [await inBrowser(example, true), await inBrowser(example, false)];
  const shares = [fused, emulated].map((seconds) => (native / seconds).toFixed(2));
  console.log(`| \`${example}\` | ${native.toFixed(2)} s | ${fused.toFixed(1)} s | ${shares.join(" | ")} |`);
}
await browser.close();
site.close();
rmSync(cwd, { recursive: true });
