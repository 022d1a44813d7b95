// @ts-check
// Draws GLSL ES 3.00 fragment shaders with WebGL 2. Answers with the bits of each one's RGBA floats, bottom row first.

import { answer, open } from "./chromium.mjs";
import { useShaders } from "./webgl.mjs";

/** @typedef {{ width: number, values: number[] }} Texture */
/** @typedef {{ source: string, size: [number, number], time: number, textures: Texture[] }} Shader */

/**
 * Runs in the page.
 * @param {Shader} shader
 * @returns {number[]}
 */
function draw({ source, size: [width, height], time, textures }) {
  const gl = (globalThis.context ??= new OffscreenCanvas(1, 1).getContext("webgl2"));
  if (!gl?.getExtension("EXT_color_buffer_float")) throw new Error("there is no WebGL 2 with float targets");
  const triangle = `#version 300 es
    void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }`;
  const program = useShaders(gl, triangle, source);
  // As Shadertoy names them.
  gl.uniform3f(gl.getUniformLocation(program, "iResolution"), width, height, 1);
  gl.uniform1f(gl.getUniformLocation(program, "iTime"), time);

  for (let uniform = 0; uniform < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); uniform++) {
    const { name } = gl.getActiveUniform(program, uniform);
    const unit = Number(/input(\d+)/.exec(name)?.[1]);
    if (Number.isNaN(unit)) continue;
    const { width, values } = textures[unit];
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    const height = values.length / 4 / width;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, width, height, 0, gl.RGBA, gl.FLOAT, new Float32Array(values));
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.uniform1i(gl.getUniformLocation(program, name), unit);
  }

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
