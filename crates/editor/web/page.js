// @ts-check
// The running program, and the page around its canvas.

/** As many as the editor itself keeps. */
const KEPT_PIPELINES = 64;

/** @type {{ module?: WebAssembly.Module, wake: () => void }} */
export const program = { wake() {} };

/** @type {GPUComputePipeline[]} */
const pipelines = [];

/** @type {(selector: string) => HTMLElement} */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @type {(title: string) => void} */
export function setTitle(title) {
  document.title = title;
}

/** @type {() => void} */
export function showEditor() {
  find("#notice").hidden = find("#stopped").hidden;
}

/** @type {(section: string, reason: string) => void} */
export function showNotice(section, reason) {
  find("#notice").hidden = find(`#${section}`).hidden = false;
  find("#loading").hidden = true;
  find(`#${section} .reason`).textContent ||= reason;
}

/** @type {(reason: string) => void} */
export function showStopped(reason) {
  program.wake = () => {};
  showNotice("stopped", reason);
  find("#stopped button").onclick = () => location.reload();
}

/**
 * Builds the pipeline that `Gpu::load` is about to ask for, off the thread that draws the page.
 * @type {(device: GPUDevice, code: string, readsBakes: boolean) => Promise<void>}
 */
export async function compileAhead(device, code, readsBakes) {
  /** @type {Partial<GPUBindGroupLayoutEntry>} */
  const read = { buffer: { type: "read-only-storage" } };
  /** @type {Partial<GPUBindGroupLayoutEntry>[]} */
  const bindings = [read, read, read, { storageTexture: { format: "rgba32float" } }];
  if (readsBakes) bindings.push(read, read, { buffer: { type: "storage" } });
  const entries = bindings.map((kind, binding) => ({ ...kind, binding, visibility: GPUShaderStage.COMPUTE }));
  try {
    const layout = device.createPipelineLayout({ bindGroupLayouts: [device.createBindGroupLayout({ entries })] });
    // A shader that is refused is left to the CPU, and is no failure of the device.
    device.pushErrorScope("validation");
    const module = device.createShaderModule({ code });
    void device.popErrorScope();
    pipelines.unshift(await device.createComputePipelineAsync({ layout, compute: { module } }));
    pipelines.splice(KEPT_PIPELINES);
  } finally {
    program.wake();
  }
}
