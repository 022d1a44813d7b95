// @ts-check
// Prints a line for each DDS, KTX2 or EXR file that is named: how many faces or slices three.js's loader finds in it.
// It is 0 for a file that the loader refuses.

import { readFileSync } from "node:fs";
import { extname } from "node:path";

/** @param {string} name */
async function loader(name) {
  return new (await import(`three/addons/loaders/${name}.js`))[name]();
}

/** @type {Record<string, (bytes: ArrayBuffer) => Promise<number>>} */
const READERS = {
  ".dds": async (bytes) => {
    const { mipmaps, isCubemap } = (await loader("DDSLoader")).parse(bytes, true);
    return mipmaps.length === 0 ? 0 : isCubemap ? 6 : 1;
  },
  ".exr": async (bytes) => Number((await loader("EXRLoader")).parse(bytes).width > 0),
  ".ktx2": async (bytes) => {
    // It asks the GPU only which formats to transcode to, and these files need no transcoding.
    const ktx2 = Object.assign(await loader("KTX2Loader"), { workerConfig: {} });
    const texture = await new Promise((resolve, reject) => ktx2.parse(bytes, resolve, reject));
    return texture.isCubeTexture ? 6 : (texture.image.depth ?? 1);
  },
};

for (const path of process.argv.slice(2)) {
  console.log(await READERS[extname(path)](new Uint8Array(readFileSync(path)).buffer).catch(() => 0));
}
