/**
 * @typedef {object} Param
 * @property {string} name
 * @property {string} help
 * @property {string} group Empty if it is in none.
 * @property {number} offset In the uniform buffer, in words of four bytes.
 * @property {number[]} value A colour is linear RGBA.
 * @property {number} min
 * @property {number} max
 * @property {boolean} isColor
 *
 * @typedef {object} Texture
 * @property {[number, number]} size
 * @property {1 | 2 | 4} channels
 * @property {string} base64 Its floats.
 *
 * @typedef {object} Description
 * @property {[number, number]} size
 * @property {number} seed
 * @property {number} seconds The length of the time slider.
 * @property {boolean} loops
 * @property {boolean} zooms
 * @property {number} words The size of the uniform buffer.
 * @property {string} vertexEntryPoint
 * @property {number} shown The index of the output to open on.
 * @property {{ name: string, entryPoints: [string, string], isAnimated: boolean }[]} outputs
 *   The second entry point is for a view that is zoomed out, and fades what is finer than a pixel.
 * @property {Param[]} params
 * @property {Texture[]} textures
 */

const MOST_PIXELS_A_SIDE = 2048;
const FIRST_TEXTURE_BINDING = 3;
/** As powers of two. */
const ZOOMS = { min: -6, max: 4 };

/** @type {(selector: string) => HTMLElement} */
const find = (selector) => document.querySelector(selector);
/** @type {Description} */
const graph = JSON.parse(find("#description").textContent);
const canvas = /** @type {HTMLCanvasElement} */ (find("canvas"));

// Two views of the shader's parameter struct, which starts with the seed.
const numbers = new Float32Array(graph.words);
const seed = new Uint32Array(numbers.buffer, 0, 1);
let shown = graph.shown;
let time = 0;
let isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
let isStale = true;
/** Wakes the drawing loop. */
let wake = () => {};

function redraw() {
  isStale = true;
  canvas.ariaBusy = "true";
  wake();
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {(name: string, rows: HTMLElement[][]) => HTMLFieldSetElement} */
const group = (name, rows) =>
  element("fieldset", {}, element("legend", {}, name), ...rows.map((row) => element("div", {}, ...row)));

/**
 * A slider, and a field that also takes numbers beyond its ends.
 * @type {(label: string, word: number, min: number, max: number) => HTMLElement[]}
 */
function slider(label, word, min, max) {
  const ends = { min: Math.min(min, max), max: Math.max(min, max) };
  const range = element("input", { type: "range", step: "any", ...ends, ariaLabel: label });
  const field = element("input", { type: "number", step: "any", ariaLabel: `${label}, as a number` });
  const showNumber = () => (field.value = String(Number(numbers[word].toPrecision(4))));
  /** @type {(value: number) => void} */
  const change = (value) => {
    if (Number.isFinite(Math.fround(value))) numbers[word] = range.valueAsNumber = value;
    redraw();
  };
  range.oninput = () => {
    change(range.valueAsNumber);
    showNumber();
  };
  field.oninput = () => change(field.valueAsNumber);
  range.valueAsNumber = numbers[word];
  showNumber();
  return [range, field];
}

/** @type {(linear: number) => number} */
const encode = (linear) => (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);
/** @type {(level: number) => number} */
const decode = (level) => (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4);

/** @type {(param: Param) => HTMLElement[][]} */
function colorRows({ name, offset, value }) {
  const bytes = value.slice(0, 3).map((linear) => Math.round(255 * Math.min(Math.max(encode(linear), 0), 1)));
  const hex = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const picker = element("input", { type: "color", value: `#${hex}`, ariaLabel: name });
  picker.oninput = () => {
    numbers.set(picker.value.match(/\w\w/g).map((pair) => decode(parseInt(pair, 16) / 255)), offset);
    redraw();
  };
  return [[picker], [element("span", {}, "alpha"), ...slider(`${name} alpha`, offset + 3, 0, 1)]];
}

/** @type {(param: Param) => HTMLElement[][]} */
function paramRows(param) {
  const { name, offset, value, min, max } = param;
  if (param.isColor) return colorRows(param);
  if (value.length === 1) return [slider(name, offset, min, max)];
  return [..."xyzw".slice(0, value.length)].map((axis, index) => [
    element("span", {}, axis),
    ...slider(`${name} ${axis}`, offset + index, min, max),
  ]);
}

/** @type {(title: string) => HTMLElement[]} */
function paramGroup(title) {
  const members = graph.params.filter((param) => param.group === title);
  const controls = members.map((param) => Object.assign(group(param.name, paramRows(param)), { title: param.help }));
  return title ? [element("details", { open: true }, element("summary", {}, title), ...controls)] : controls;
}

/** @returns {HTMLElement[]} */
function seedRow() {
  const field = element("input", { type: "number", min: 0, max: 2 ** 32 - 1, value: seed[0], ariaLabel: "Seed" });
  field.oninput = () => {
    if (field.value && field.validity.valid) seed[0] = field.valueAsNumber;
    redraw();
  };
  const onclick = () => {
    field.valueAsNumber = seed[0] = Math.floor(Math.random() * 1e6);
    redraw();
  };
  return [field, element("button", { type: "button", onclick }, "Shuffle")];
}

const clock = element("input", { type: "range", step: "any", max: graph.seconds, value: 0, ariaLabel: "Time" });
const playButton = element("button", { type: "button" });
const timeGroup = group("Time", [[clock, playButton]]);

const zoom = element("input", { type: "range", step: 0.125, ...ZOOMS, ariaLabel: "Zoom", oninput: redraw });
/** @type {(power: number) => void} */
function zoomTo(power) {
  zoom.valueAsNumber = power;
  redraw();
}
const fitButton = element("button", { type: "button", onclick: () => zoomTo(0) }, "Fit");
const zoomGroup = Object.assign(group("Zoom", [[zoom, fitButton]]), { hidden: !graph.zooms });

/** @type {(plays: boolean) => void} */
function play(plays) {
  isPlaying = plays;
  playButton.textContent = plays ? "Pause" : "Play";
  redraw();
}

/** @type {(index: number) => void} */
function show(index) {
  shown = index;
  timeGroup.hidden = !graph.outputs[index].isAnimated;
  redraw();
}

/** Builds the controls anew, with the graph's own values. */
function reset() {
  seed[0] = graph.seed;
  for (const { value, offset } of graph.params) numbers.set(value, offset);
  const params = [...new Set(["", ...graph.params.map((param) => param.group)])].flatMap(paramGroup);
  find("#controls").replaceChildren(...params, group("Seed", [seedRow()]), zoomGroup, timeGroup);
  zoomTo(0);
}

/** @type {(message: string) => void} */
function fail(message) {
  canvas.hidden = true;
  Object.assign(find("[role=alert]"), { textContent: message, hidden: false });
}

/** Gives the canvas a pixel for each one that it covers. */
function fitCanvas() {
  const sides = [canvas.clientWidth, canvas.clientHeight];
  const scale = Math.min(devicePixelRatio, MOST_PIXELS_A_SIDE / Math.max(...sides, 1));
  const [width, height] = sides.map((side) => Math.max(Math.round(side * scale), 1));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

/** @type {(device: GPUDevice, texture: Texture) => GPUTextureView} */
function upload(device, { size, channels, base64 }) {
  const format = /** @type {GPUTextureFormat} */ (`${"rgba".slice(0, channels)}32float`);
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
  const texture = device.createTexture({ size, format, usage });
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  device.queue.writeTexture({ texture }, bytes, { bytesPerRow: 4 * channels * size[0] }, size);
  return texture.createView();
}

/** @type {(device: GPUDevice) => Promise<never>} */
async function drawForever(device) {
  const format = navigator.gpu.getPreferredCanvasFormat();
  const context = canvas.getContext("webgpu");
  context.configure({ device, format, alphaMode: "premultiplied" });
  const module = device.createShaderModule({ code: find("#shader").textContent });
  const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
  const buffers = [numbers.byteLength, 16, 16].map((size) => device.createBuffer({ size, usage }));
  const visibility = GPUShaderStage.FRAGMENT;
  // Each describes its binding, and holds what is bound to it.
  /** @type {(GPUBindGroupLayoutEntry & GPUBindGroupEntry)[]} */
  const entries = buffers.map((buffer, binding) => ({ binding, visibility, buffer: {}, resource: { buffer } }));
  for (const [index, texture] of graph.textures.entries()) {
    const [binding, resource] = [FIRST_TEXTURE_BINDING + index, upload(device, texture)];
    entries.push({ binding, visibility, texture: { sampleType: "unfilterable-float" }, resource });
  }
  const layout = device.createBindGroupLayout({ entries });
  const bindings = device.createBindGroup({ layout, entries });
  /** By entry point. @type {Record<string, GPURenderPipeline>} */
  const pipelines = {};
  /** When the last frame was drawn, if time has run on since. @type {number | undefined} */
  let before;

  for (;;) {
    if (!isStale && before === undefined) await new Promise((resolve) => (wake = resolve));
    const now = await new Promise(requestAnimationFrame);
    const index = shown;
    const reach = 2 ** -zoom.valueAsNumber;
    const entryPoint = graph.outputs[index].entryPoints[reach > 1 ? 1 : 0];
    isStale = false;
    pipelines[entryPoint] ??= await device.createRenderPipelineAsync({
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      vertex: { module, entryPoint: graph.vertexEntryPoint },
      fragment: { module, entryPoint, targets: [{ format }] },
    });
    const runs = isPlaying && graph.outputs[index].isAnimated;
    if (runs) {
      time += (now - (before ?? now)) / 1000;
      if (graph.loops) time %= graph.seconds;
      clock.valueAsNumber = time % graph.seconds;
    }
    before = runs ? now : undefined;

    fitCanvas();
    device.queue.writeBuffer(buffers[0], 0, numbers);
    device.queue.writeBuffer(buffers[1], 0, new Float32Array([canvas.width, canvas.height, time, 0]));
    device.queue.writeBuffer(buffers[2], 0, new Float32Array([reach, 0, 0, 0]));
    const encoder = device.createCommandEncoder();
    const view = context.getCurrentTexture().createView();
    const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }] });
    pass.setPipeline(pipelines[entryPoint]);
    pass.setBindGroup(0, bindings);
    pass.draw(3);
    pass.end();
    device.queue.submit([encoder.finish()]);
    // Waiting keeps a slow GPU from falling behind the controls.
    await device.queue.onSubmittedWorkDone();
    canvas.ariaBusy = String(isStale);
  }
}

canvas.style.setProperty("--aspect", String(graph.size[0] / graph.size[1]));
for (const [index, { name }] of graph.outputs.entries()) {
  const choice = { type: "radio", name: "output", checked: index === shown, onchange: () => show(index) };
  find("#outputs").append(element("label", {}, element("input", choice), name));
}
find("#outputs").hidden = graph.outputs.length === 1;
find("#reset").onclick = reset;
playButton.onclick = () => play(!isPlaying);
clock.oninput = () => {
  time = clock.valueAsNumber;
  play(false);
};
canvas.onwheel = (event) => {
  if (!graph.zooms || event.deltaY === 0) return;
  event.preventDefault();
  zoomTo(zoom.valueAsNumber - Math.sign(event.deltaY) / 4);
};
new ResizeObserver(redraw).observe(canvas);
reset();
show(shown);
play(isPlaying);

try {
  const device = await (await navigator.gpu?.requestAdapter())?.requestDevice();
  if (device) {
    device.lost.then(() => fail("The GPU stopped drawing. Reload the page to try again."));
    await drawForever(device);
  }
  fail("This page draws with WebGPU, which this browser does not offer here. "
    + "Try another browser, and open the page from a file or over HTTPS.");
} catch (error) {
  fail(`The picture could not be drawn: ${error.message}`);
}
