// @ts-check

/**
 * Runs in the page. Compiles and links a program, and makes it the current one.
 * @param {WebGL2RenderingContext} gl
 * @param {string} vertex
 * @param {string} fragment
 * @returns {WebGLProgram}
 */
export function useShaders(gl, vertex, fragment) {
  const program = gl.createProgram();
  for (const { stage, text } of [
    { stage: gl.VERTEX_SHADER, text: vertex },
    { stage: gl.FRAGMENT_SHADER, text: fragment },
  ]) {
    const shader = gl.createShader(stage);
    if (!shader) throw new Error("WebGL could not make a shader");
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`${gl.getShaderInfoLog(shader)}`);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`${gl.getProgramInfoLog(program)}`);
  gl.useProgram(program);
  return program;
}
