// @ts-check
// Draws GLSL ES 3.00 fragment shaders with WebGL 2. Answers with the bits of each one's RGBA floats, bottom row first.

import { answer, open } from "./chromium.mjs";
import { useShaders } from "./webgl.mjs";

/** @typedef {{ source: string, size: [number, number], time: number }} Shader */

/**
 * Runs in the page.
 * @param {Shader} shader
 * @returns {number[]}
 */
function draw({ source, size: [width, height], time }) {
  const gl = (globalThis.context ??= new OffscreenCanvas(1, 1).getContext("webgl2"));
  if (!gl?.getExtension("EXT_color_buffer_float")) throw new Error("there is no WebGL 2 with float targets");
  const triangle = `#version 300 es
    void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }`;
  const program = useShaders(gl, triangle, source);
  // As Shadertoy names them.
  gl.uniform3f(gl.getUniformLocation(program, "iResolution"), width, height, 1);
  gl.uniform1f(gl.getUniformLocation(program, "iTime"), time);

  const target = gl.createRenderbuffer();
  gl.bindRenderbuffer(gl.RENDERBUFFER, target);
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA32F, width, height);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, target);
  gl.viewport(0, 0, width, height);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const pixels = new Float32Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, pixels);
  if (gl.getError() !== gl.NO_ERROR) throw new Error("WebGL could not draw the shader");
  return [...new Uint32Array(pixels.buffer)];
}

await answer(async (browser, /** @type {Shader[]} */ shaders) => {
  const { page } = await open(browser, {});
  await page.evaluate(`void (globalThis.useShaders = ${useShaders})`);
  const images = [];
  // As one string, which crosses to Node much faster than an array.
  for (const shader of shaders) {
    images.push(JSON.parse(await page.evaluate(`JSON.stringify((${draw})(${JSON.stringify(shader)}))`)));
  }
  return images;
});
