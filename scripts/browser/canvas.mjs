// @ts-check
// Draws on two canvases with their default settings: a fragment shader of `uv` and `seconds` in WebGL 2, and a square
// in three.js's WebGLRenderer with the `material` that a script makes from the file `rock.glsl`.
// Answers with each canvas's pixels as premultiplied RGBA levels, top row first.

import { answer } from "./chromium.mjs";
import { runModule } from "./module.mjs";
import { useShaders } from "./webgl.mjs";

/** @typedef {{ fragment: string, script: string, glsl: string, side: number, time: number }} Job */

/**
 * Runs in the page.
 * @param {string} fragment
 * @param {number} side
 * @param {number} time
 * @returns {WebGL2RenderingContext}
 */
function draw(fragment, side, time) {
  const gl = Object.assign(document.createElement("canvas"), { width: side, height: side }).getContext("webgl2");
  if (!gl) throw new Error("there is no WebGL 2");
  const triangle = `#version 300 es
    out vec2 uv;
    void main() {
      uv = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
      gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
    }`;
  const program = useShaders(gl, triangle, fragment);
  gl.uniform1f(gl.getUniformLocation(program, "seconds"), time);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  return gl;
}

/**
 * Runs in the page.
 * @param {WebGL2RenderingContext} gl
 * @returns {number[][]}
 */
function read(gl) {
  const side = gl.drawingBufferWidth;
  const levels = new Uint8Array(4 * side * side);
  gl.readPixels(0, 0, side, side, gl.RGBA, gl.UNSIGNED_BYTE, levels);
  return Array.from({ length: side * side }, (_, index) => {
    const start = 4 * ((side - 1 - Math.floor(index / side)) * side + (index % side));
    return [...levels.subarray(start, start + 4)];
  });
}

await answer(async (browser, /** @type {Job} */ { fragment, script, glsl, side, time }) => {
  const module = `${script}
    ${useShaders}
    const renderer = new THREE.WebGLRenderer();
    renderer.setSize(${side}, ${side});
    material.uniforms.seconds.value = ${time};
    const square = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material);
    renderer.render(square, new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1));
    const plain = (${draw})(${JSON.stringify(fragment)}, ${side}, ${time});
    globalThis.result = [plain, renderer.getContext()].map(${read});`;
  return runModule(browser, module, { "/rock.glsl": glsl });
});
