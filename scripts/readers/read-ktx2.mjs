// Prints what ktx-parse finds in KTX2 files, as `read.py` does for other formats. It also asserts the rules of the
// specification that the parser takes on trust.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import * as ktx from "ktx-parse";

/** @type {Record<number, {numbers: string, array: any, largest: number, suffix: string}>} By bytes a sample. */
const SAMPLES = {
  1: { numbers: "uint8", array: Uint8Array, largest: 255, suffix: "UNORM" },
  2: { numbers: "uint16", array: Uint16Array, largest: 65535, suffix: "UNORM" },
  4: { numbers: "float", array: Float32Array, largest: 1, suffix: "SFLOAT" },
};
/** @type {Record<number, string>} */
const CHANNELS = { 0: "R", 1: "G", 2: "B", 15: "A" };
/** @type {Record<number, {numbers: string, channels: string, bytes: number, model: number, isSrgb?: boolean}>} */
const BLOCKS = {
  [ktx.VK_FORMAT_BC4_UNORM_BLOCK]: { numbers: "BC4", channels: "R", bytes: 8, model: 131 },
  [ktx.VK_FORMAT_BC5_UNORM_BLOCK]: { numbers: "BC5", channels: "RG", bytes: 16, model: 132 },
  [ktx.VK_FORMAT_BC6H_UFLOAT_BLOCK]: { numbers: "BC6H", channels: "RGB", bytes: 16, model: 133 },
  [ktx.VK_FORMAT_BC7_UNORM_BLOCK]: { numbers: "BC7", channels: "RGBA", bytes: 16, model: 134 },
  [ktx.VK_FORMAT_BC7_SRGB_BLOCK]: { numbers: "BC7", channels: "RGBA", bytes: 16, model: 134, isSrgb: true },
};

/**
 * What a file holds. A unit is a pixel or a block, which has so many `bytes` and pixels a `side`.
 * @typedef {{numbers: string, channels: string, bytes: number, side: number, levels: number[][]}} Contents
 */

/**
 * @param {ktx.KTX2Container} file
 * @param {boolean} isSrgb
 * @returns {Contents}
 */
function plainContents(file, isSrgb) {
  const { samples } = file.dataFormatDescriptor[0];
  const { numbers, array, largest, suffix } = SAMPLES[file.typeSize];
  const channels = samples.map((sample) => CHANNELS[sample.channelType & 15]);
  const layout = channels.map((channel) => channel + 8 * file.typeSize).join("");
  assert.equal(file.vkFormat, ktx[`VK_FORMAT_${layout}_${isSrgb && file.typeSize === 1 ? "SRGB" : suffix}`]);
  assert.ok(!isSrgb || samples[3].channelType & ktx.KHR_DF_SAMPLE_DATATYPE_LINEAR, "alpha is linear");
  const levels = file.levels.map(({ levelData }) => Array.from(new array(levelData.slice().buffer), (n) => n / largest));
  return { numbers, channels: channels.join(""), bytes: channels.length * file.typeSize, side: 1, levels };
}

/**
 * @param {ktx.KTX2Container} file
 * @param {boolean} isSrgb
 * @returns {Contents}
 */
function compressedContents(file, isSrgb) {
  const [format, { colorModel, texelBlockDimension }] = [BLOCKS[file.vkFormat], file.dataFormatDescriptor[0]];
  assert.deepEqual([file.typeSize, colorModel, texelBlockDimension], [1, format.model, [3, 3, 0, 0]]);
  assert.equal(isSrgb, Boolean(format.isSrgb));
  const levels = file.levels.map(({ levelData }, index) => ({
    width: Math.max(file.pixelWidth >> index, 1),
    height: Math.max(file.pixelHeight >> index, 1),
    base64: Buffer.from(levelData).toString("base64"),
  }));
  const [python, decoder] = ["venv/bin/python", "blocks.py"].map((name) => fileURLToPath(new URL(name, import.meta.url)));
  const input = JSON.stringify({ format: format.numbers, levels });
  return { ...format, side: 4, levels: JSON.parse(execFileSync(python, [decoder], { input, maxBuffer: Infinity })) };
}

/**
 * @param {string} path
 * @returns {object}
 */
function read(path) {
  const bytes = new Uint8Array(readFileSync(path));
  const file = ktx.read(bytes);
  const [descriptor] = file.dataFormatDescriptor;
  const isSrgb = descriptor.transferFunction === ktx.KHR_DF_TRANSFER_SRGB;
  const contents = (file.vkFormat in BLOCKS ? compressedContents : plainContents)(file, isSrgb);

  assert.ok(isSrgb || descriptor.transferFunction === ktx.KHR_DF_TRANSFER_LINEAR);
  assert.equal(descriptor.flags, ktx.KHR_DF_FLAG_ALPHA_STRAIGHT);
  assert.equal(descriptor.bytesPlane[0], contents.bytes);
  assert.equal(file.layerCount, 0);
  assert.equal(file.keyValue.KTXorientation, file.pixelDepth ? "rdi" : "rd");

  // Levels run from the smallest to the end of the file, with no more padding than their alignment needs.
  const size = [file.pixelWidth, file.pixelHeight, file.pixelDepth || 1];
  const [pairsOffset, pairsLength] = new Uint32Array(bytes.buffer, 56, 2);
  const alignment = Math.max(contents.bytes, 4);
  let end = pairsOffset + pairsLength;
  for (const [index, { levelData, uncompressedByteLength }] of [...file.levels.entries()].reverse()) {
    const [width, height, depth] = size.map((side) => Math.max(side >> index, 1));
    const units = Math.ceil(width / contents.side) * Math.ceil(height / contents.side) * depth * file.faceCount;
    const length = units * contents.bytes;
    assert.deepEqual([levelData.length, uncompressedByteLength], [length, length]);
    assert.equal(levelData.byteOffset, Math.ceil(end / alignment) * alignment);
    end = levelData.byteOffset + length;
  }
  assert.equal(end, bytes.length);

  const isColor = descriptor.colorPrimaries === ktx.KHR_DF_PRIMARIES_BT709;
  return {
    size,
    channels: contents.channels,
    numbers: contents.numbers,
    color: isSrgb ? "srgb" : isColor ? "linear" : "none",
    levels: contents.levels,
    faces: file.faceCount,
    milliseconds: [],
    loops: false,
  };
}

console.log(JSON.stringify(process.argv.slice(2).map(read)));
