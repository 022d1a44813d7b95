// Prints what ktx-parse finds in KTX2 files, as `read.py` does for other formats. It also asserts the rules of the
// specification that the parser takes on trust.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as ktx from "ktx-parse";

/** @type {Record<number, {numbers: string, array: any, largest: number, suffix: string}>} By bytes a sample. */
const SAMPLES = {
  1: { numbers: "uint8", array: Uint8Array, largest: 255, suffix: "UNORM" },
  2: { numbers: "uint16", array: Uint16Array, largest: 65535, suffix: "UNORM" },
  4: { numbers: "float", array: Float32Array, largest: 1, suffix: "SFLOAT" },
};
/** @type {Record<number, string>} */
const CHANNELS = { 0: "R", 1: "G", 2: "B", 15: "A" };

/**
 * @param {string} path
 * @returns {object}
 */
function read(path) {
  const bytes = new Uint8Array(readFileSync(path));
  const file = ktx.read(bytes);
  const [descriptor] = file.dataFormatDescriptor;
  const { numbers, array, largest, suffix } = SAMPLES[file.typeSize];
  const channels = descriptor.samples.map((sample) => CHANNELS[sample.channelType & 15]);
  const isSrgb = descriptor.transferFunction === ktx.KHR_DF_TRANSFER_SRGB;
  const pixelBytes = channels.length * file.typeSize;

  const layout = channels.map((channel) => channel + 8 * file.typeSize).join("");
  assert.equal(file.vkFormat, ktx[`VK_FORMAT_${layout}_${isSrgb && file.typeSize === 1 ? "SRGB" : suffix}`]);
  assert.ok(isSrgb || descriptor.transferFunction === ktx.KHR_DF_TRANSFER_LINEAR);
  assert.ok(!isSrgb || descriptor.samples[3].channelType & ktx.KHR_DF_SAMPLE_DATATYPE_LINEAR, "alpha is linear");
  assert.equal(descriptor.flags, ktx.KHR_DF_FLAG_ALPHA_STRAIGHT);
  assert.equal(descriptor.bytesPlane[0], pixelBytes);
  assert.equal(file.layerCount, 0);
  assert.equal(file.keyValue.KTXorientation, file.pixelDepth ? "rdi" : "rd");

  // Levels run from the smallest to the end of the file, with no more padding than their alignment needs.
  const size = [file.pixelWidth, file.pixelHeight, file.pixelDepth || 1];
  const [pairsOffset, pairsLength] = new Uint32Array(bytes.buffer, 56, 2);
  const alignment = Math.max(pixelBytes, 4);
  let end = pairsOffset + pairsLength;
  for (const [index, { levelData, uncompressedByteLength }] of [...file.levels.entries()].reverse()) {
    const length = size.reduce((product, side) => product * Math.max(side >> index, 1), pixelBytes * file.faceCount);
    assert.deepEqual([levelData.length, uncompressedByteLength], [length, length]);
    assert.equal(levelData.byteOffset, Math.ceil(end / alignment) * alignment);
    end = levelData.byteOffset + length;
  }
  assert.equal(end, bytes.length);

  const isColor = descriptor.colorPrimaries === ktx.KHR_DF_PRIMARIES_BT709;
  return {
    size,
    channels: channels.join(""),
    numbers,
    color: isSrgb ? "srgb" : isColor ? "linear" : "none",
    levels: file.levels.map(({ levelData }) => Array.from(new array(levelData.slice().buffer), (n) => n / largest)),
    faces: file.faceCount,
    milliseconds: [],
    loops: false,
  };
}

console.log(JSON.stringify(process.argv.slice(2).map(read)));
