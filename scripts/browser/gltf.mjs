// @ts-check
// Gives glTF files to Khronos's validator, and fails if it finds any error or warning.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** @typedef {{ code: string, message: string, severity: number, pointer?: string }} Issue */

/** @type {{ validateBytes: (bytes: Uint8Array) => Promise<{ issues: { messages: Issue[] } }> }} */
const validator = createRequire(import.meta.url)("gltf-validator");
const WARNING = 1;

const paths = process.argv.slice(2);
let faults = 0;
for (const path of paths) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(path)));
  for (const { code, pointer, message } of issues.messages.filter(({ severity }) => severity <= WARNING)) {
    console.log(`${path}: ${code} at ${pointer}: ${message}`);
    faults += 1;
  }
}
console.log(`glTF validator: files=${paths.length} errors_and_warnings=${faults}`);
process.exitCode = Number(faults > 0 || paths.length === 0);
