// @ts-check
// Runs a script that makes a three.js `material` from the file `rock.wgsl`, and draws it on a square.
// Answers with linear RGBA floats, top row first.

import { answer } from "./chromium.mjs";
import { runModule } from "./module.mjs";

await answer(async (browser, /** @type {{ script: string, wgsl: string, side: number }} */ job) => {
  const module = `${job.script}
    // This stops the clock that three.js gives to shaders.
    time.onRenderUpdate(() => 0);
    const renderer = await new THREE.WebGPURenderer().init();
    const target = new THREE.RenderTarget(${job.side}, ${job.side}, { type: THREE.FloatType });
    const square = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material);
    renderer.setRenderTarget(target);
    renderer.render(square, new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1));
    globalThis.result = [...await renderer.readRenderTargetPixelsAsync(target, 0, 0, target.width, target.height)];`;
  return runModule(browser, module, { "/rock.wgsl": job.wgsl });
});
