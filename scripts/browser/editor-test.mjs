// @ts-check
// Drives the built site as an artist would. `scripts/check-web` runs this, with the site in SITE and the command line
// in NOISELOOM.
/// <reference types="@webgpu/types" />

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";
import { launch } from "./chromium.mjs";
import { Editor, serve, until } from "./editor-driver.mjs";

/** @typedef {import("./editor-driver.mjs").NamedFile} NamedFile */
/** @typedef {import("playwright-core").BrowserContext} Context */

const { SITE = "", NOISELOOM = "" } = process.env;
/** A free spot on the canvas. */
const CANVAS = { x: 200, y: 80 };
const SMALL = `(settings: (size: 64), nodes: {"noise": Perlin(frequency: 4), "out": Output(value: Link("noise"))})`;

const [site, scratch] = [await serve(SITE), mkdtempSync(join(tmpdir(), "noiseloom-"))];
after(() => {
  site.close();
  rmSync(scratch, { recursive: true });
});

/** @type {(name: string, text: string) => NamedFile} */
const textFile = (name, text) => ({ name, bytes: Buffer.from(text) });

/** @type {(text: string) => string} */
const linkTo = (text) => `#graph=${deflateSync(text).toString("base64url")}`;

/** @type {(folder: string) => NamedFile[]} */
const filesIn = (folder) =>
  readdirSync(folder)
    .sort()
    .map((name) => ({ name, bytes: readFileSync(join(folder, name)) }));

/** @type {(files: NamedFile[]) => string} */
function folderWith(files) {
  const folder = mkdtempSync(join(scratch, "files-"));
  files.forEach(({ name, bytes }) => writeFileSync(join(folder, name), bytes));
  return folder;
}

/** @type {(archive: NamedFile) => NamedFile[]} */
function unzip(archive) {
  const cwd = folderWith([archive]);
  execFileSync("python3", ["-m", "zipfile", "--extract", archive.name, "out"], { cwd });
  return filesIn(join(cwd, "out"));
}

/**
 * What the command line writes to `out`, beside these files.
 * @type {(files: NamedFile[], command: string) => NamedFile[]}
 */
function noiseloom(files, command) {
  const cwd = folderWith(files);
  mkdirSync(join(cwd, "out"));
  execFileSync(NOISELOOM, command.split(" "), { cwd, stdio: "pipe" });
  return filesIn(join(cwd, "out"));
}

/** @type {(actual: NamedFile[], expected: NamedFile[]) => void} */
function assertSameFiles(actual, expected) {
  const [names, expectedNames] = [actual, expected].map((files) => files.map(({ name }) => name));
  assert.deepEqual(names, expectedNames);
  actual.forEach(({ name, bytes }, place) => assert.ok(bytes.equals(expected[place].bytes), `${name} differs`));
}

/** @type {(editor: Editor) => Promise<NamedFile>} */
const save = (editor) =>
  editor.download(async () => {
    await editor.press("Control+Shift+s");
    await editor.find("Path");
    await editor.press("Enter");
  });

/** @type {(editor: Editor, keys: string, choice?: string) => Promise<NamedFile>} */
const exportWith = (editor, keys, choice) =>
  editor.download(async () => {
    await editor.press(keys);
    if (choice) await editor.click(choice);
    if (keys === "Control+e") await editor.find(/^This writes/);
    await editor.click("Export");
  });

/** @type {(editor: Editor, node: string) => Promise<void>} */
async function select(editor, node) {
  await editor.hover(CANVAS);
  await editor.press("Control+f");
  await editor.enter(node);
}

/** @type {(editor: Editor, frequency: string) => Promise<void>} */
async function setFrequency(editor, frequency) {
  await select(editor, "noise");
  await editor.click("Frequency");
  await editor.enter(frequency);
}

/** @type {(editor: Editor, title: string) => Promise<boolean>} */
const titled = (editor, title) => until(title, async () => (await editor.page.title()) === `${title} - Noiseloom`);

/** @type {(a: number[], b: number[]) => number} */
const meanDifference = (a, b) => a.reduce((sum, level, place) => sum + Math.abs(level - b[place]), 0) / a.length;

const [photo] = noiseloom([], "render marble --output color --size 48 -o out/photo.png");

/**
 * A test in a browser of its own, in which no page may complain. `density` is the screen's pixels to one of the page's.
 * @type {(name: string, body: (open: (query?: string) => Promise<Editor>, context: Context) => Promise<void>,
 *   density?: number) => void}
 */
function scenario(name, body, density = 1) {
  void test(name, async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const browser = await launch([`--force-device-scale-factor=${density}`]);
    const viewport = { width: 1280, height: 800 };
    const context = await browser.newContext({ viewport, permissions, deviceScaleFactor: density });
    /** @type {Editor[]} */
    const editors = [];
    try {
      await body(async (query = "") => {
        editors.push(await Editor.open(context, site.address + query));
        return editors[editors.length - 1];
      }, context);
      assert.deepEqual(editors.map(({ complaints }) => complaints).flat(), []);
    } finally {
      await browser.close();
    }
  });
}

scenario(
  "an example is edited, survives a reload, travels by link and downloads as the command line's",
  async (open) => {
    const editor = await open("?example=marble");
    await titled(editor, "marble");
    await editor.click(CANVAS);
    await editor.press("Tab");
    await editor.enter("perlin");
    await editor.click("Frequency");
    await editor.enter("7");
    await editor.press("Tab");
    await editor.enter("output");
    await editor.enter("mine");
    await titled(editor, "marble *");

    await editor.reload();
    await titled(editor, "marble *");
    await editor.press("Alt+c");
    await editor.find(/^Copied the link/);
    const link = await editor.page.evaluate(() => navigator.clipboard.readText());
    const graph = await save(editor);
    assert.match(
      graph.bytes.toString(),
      /"perlin": Perlin\(frequency: 7\),\s+"mine": Output\(value: Link\("perlin"\)\)/,
    );
    await editor.page.close();

    const other = await open(link.slice(site.address.length));
    await titled(other, "marble");
    assertSameFiles([await save(other)], [graph]);
    await other.drop([photo], CANVAS);
    await titled(other, "marble *");
    await other.press("Tab");
    await other.enter("output");
    await other.enter("picture");
    const files = unzip(await save(other));
    assert.match(files[0].bytes.toString(), /Image\(file: "photo.png"\)/);
    assertSameFiles(files.slice(1), [photo]);

    assertSameFiles(
      unzip(await exportWith(other, "Control+e")),
      noiseloom(files, "render marble.ron -o out/{graph}-{output}.png"),
    );
    assertSameFiles(
      unzip(await exportWith(other, "Control+Shift+e")),
      noiseloom(files, "export marble.ron -o out/marble.wgsl"),
    );
  },
);

scenario("filters, erosion, every format and every engine have the command line's bytes", async (open) => {
  const nodes = `"noise": Perlin(), "hills": Octaves(source: Link("noise")), "land": Erode(height: Link("hills"), resolution: 64),
    "soft": Blur(source: Link("land")), "paint": Colorize(value: Link("soft")),
    "height": Output(value: Link("land")), "color": Output(value: Link("paint"))`;
  const editor = await open();
  /** @type {(settings: string, command: string) => Promise<void>} */
  const compare = async (settings, command) => {
    const graph = textFile("land.ron", `(settings: (size: 96), export: (${settings}), nodes: {${nodes}})`);
    await editor.drop([graph], CANVAS);
    await titled(editor, "land");
    const download = await exportWith(editor, "Control+e");
    assertSameFiles(download.name.endsWith(".zip") ? unzip(download) : [download], noiseloom([graph], command));
    await save(editor);
    await editor.press("Alt+w");
  };
  for (const format of ["png", "tif", "exr", "jpg", "webp", "tga", "gif"]) {
    await compare(`files: "{output}.${format}"`, `render land.ron -o out/{output}.${format}`);
  }
  for (const format of ["dds", "ktx2"]) {
    await compare(
      `files: "{output}.${format}", mips: true, compress: true`,
      `render land.ron --mips --compress -o out/{output}.${format}`,
    );
  }
  for (const engine of ["Godot", "Unity", "Unreal", "Bevy", "Gltf", "MaterialX"]) {
    await compare(`material: ${engine}, folder: "out"`, `material land.ron --for ${engine.toLowerCase()} -o out`);
  }
});

scenario("a browser with no fused multiply-add gives the same bytes", async (open, context) => {
  const expected = noiseloom([textFile("small.ron", SMALL)], "render small.ron -o out/small-out.png");
  /** @type {(editor: Editor) => Promise<number>} */
  const callsReplaced = (editor) =>
    editor.page.evaluate(async () => {
      const { fuse } = await import(new URL("fuse.js", location.href).href);
      return fuse(new Uint8Array(await (await fetch("noiseloom_bg.wasm")).arrayBuffer()));
    });
  assert.ok((await callsReplaced(await open())) > 1000);
  await context.addInitScript(() => (WebAssembly.validate = () => false));
  const editor = await open(linkTo(`small\n${SMALL}`));
  assert.equal(await callsReplaced(editor), 0);
  assertSameFiles([await exportWith(editor, "Control+e")], expected);
});

scenario("WebGPU draws what the CPU does, after a filter too", async (open) => {
  const nodes = `"noise": Perlin(), "soft": Blur(source: Link("noise")), "color": Output(value: Link("soft"))`;
  const editor = await open(linkTo(`soft\n(settings: (size: 256), nodes: {${nodes}})`));
  await editor.page.evaluate(() => {
    const { dispatchWorkgroups } = GPUComputePassEncoder.prototype;
    GPUComputePassEncoder.prototype.dispatchWorkgroups = function (
      /** @type {[number, number?, number?]} */ ...counts
    ) {
      document.body.dataset.hasComputed = "yes";
      return dispatchWorkgroups.apply(this, counts);
    };
  });
  const views = [await editor.find("Picture"), await editor.find("3D view")];
  await editor.settle();
  const onCpu = await editor.pixels(views);
  await editor.click("View");
  await editor.click("Compute previews on the GPU");
  await editor.press("Escape");
  await setFrequency(editor, "9");
  await editor.click(CANVAS);
  await editor.settle();
  assert.ok(meanDifference(await editor.pixels(views), onCpu) > 3);
  await editor.press("Control+z");
  await editor.settle();
  assert.ok(meanDifference(await editor.pixels(views), onCpu) < 0.1);
  assert.equal(await editor.page.getAttribute("body", "data-has-computed"), "yes");
  await editor.find("GPU");
});

scenario("two pages keep their own work, and a third recovers that of one that crashed", async (open, context) => {
  const [first, second] = [await open(linkTo(`first\n${SMALL}`)), await open(linkTo(`second\n${SMALL}`))];
  await setFrequency(second, "9");
  await second.drop([photo], CANVAS);
  await second.find("node photo");
  await first.page.bringToFront();
  await setFrequency(first, "6");
  await first.reload();
  assert.match((await save(first)).bytes.toString(), /frequency: 6/);
  assert.equal(await first.shows(/second/), false);

  const crashed = second.page.waitForEvent("crash");
  (await context.newCDPSession(second.page)).send("Page.crash").catch(() => {});
  await crashed;
  const third = await open();
  await third.find("Recover the changes to second?");
  await third.click("Recover");
  const [image, graph] = unzip(await save(third));
  assertSameFiles([image], [photo]);
  assert.match(graph.bytes.toString(), /frequency: 9/);

  await third.press("Alt+w");
  await third.reload();
  assert.equal(await third.shows(/^Recover/), false);
  await third.click("second");
  assertSameFiles(unzip(await save(third)), [image, graph]);
});

scenario("a link opens beside unsaved work, and one that is harmful says why it does not", async (open) => {
  const editor = await open(linkTo(`mine\n${SMALL}`));
  await setFrequency(editor, "9");
  /** @type {(text: string) => Promise<unknown>} */
  const follow = (fragment) => editor.page.goto(site.address + fragment);
  await follow(linkTo(`<img src=x onerror=alert(1)>\n${SMALL}`));
  await titled(editor, "_img src=x onerror=alert(1)_");
  /** @type {[string, RegExp][]} */
  const refusals = [
    [linkTo(`x\n(nodes: {"a": Subgraph(file: "/home/editor.ron")})`), /would read .home.editor.ron/],
    [linkTo(`x\n${" ".repeat(17 << 20)}`), /past the limit of 16 MiB/],
    [linkTo(`x\n${SMALL}`).slice(0, -9), /link is damaged/],
    ["?example=marbel", /did you mean .marble/],
  ];
  for (const [link, reason] of refusals) {
    await follow(link);
    await editor.started();
    await editor.find(reason);
    await editor.press("Escape");
  }
  await editor.click("Tab mine");
  assert.match((await save(editor)).bytes.toString(), /frequency: 9/);
});

scenario("storage that is full or forbidden is reported", async (open, context) => {
  const session = await context.newCDPSession(await context.newPage());
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.address).origin, quotaSize: 1 << 20 });
  const editor = await open(linkTo(`small\n${SMALL}`));
  await editor.drop([{ name: "heights.r16", bytes: randomBytes(2 * 1024 * 1024) }], CANVAS);
  await editor.find(/not being backed up: the browser's storage is full/);

  await context.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  const forbidden = await open(linkTo(`small\n${SMALL}`));
  await setFrequency(forbidden, "9");
  await forbidden.find(/not being backed up: the browser does not let/);
});

scenario("a long export shows its progress, lets work go on, and is cancelled", async (open) => {
  const nodes = `"noise": Cellular(), "many": Octaves(source: Link("noise"), count: 12), "out": Output(value: Link("many"))`;
  const editor = await open(
    linkTo(`huge\n(settings: (size: 64), export: (size: 16384, supersample: 4), nodes: {${nodes}})`),
  );
  editor.page.on("download", () => editor.complaints.push("a download"));
  await editor.press("Control+e");
  await editor.find(/^This writes/);
  await editor.click("Export");
  await editor.find("Cancel the export");
  await setFrequency(editor, "9");
  await editor.click("Cancel the export");
  await editor.find("The export was cancelled.");
});

scenario("an edit breaks off a long bake", async (open) => {
  const nodes = `"noise": Perlin(), "land": Erode(height: Link("noise"), resolution: 3072), "out": Output(value: Link("land"))`;
  const editor = await open(linkTo(`land\n(settings: (size: 64), nodes: {${nodes}})`));
  await select(editor, "land");
  await editor.find(/^Baking/);
  const interrupted = editor.page.waitForEvent("requestfailed", (request) => request.url().startsWith("blob:"));
  await editor.press("m");
  await interrupted;
  await editor.settle();
});

scenario("a group stays in the Library with its image, and a lost GPU loses no work", async (open, context) => {
  await context.addInitScript(() => {
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (/** @type {GPUDeviceDescriptor=} */ descriptor) {
      const device = await requestDevice.call(this, descriptor);
      addEventListener("lose", () => device.destroy());
      return device;
    };
  });
  const [editor, rival] = [await open(linkTo(`small\n${SMALL}`)), await open(linkTo(`rival\n${SMALL}`))];
  /** @type {(owner: Editor) => Promise<void>} */
  const saveGroup = async (owner) => {
    await owner.press("Control+g");
    await owner.press("Alt+l");
    await owner.enter("mossy");
  };
  await editor.drop([photo], CANVAS);
  await editor.find("node photo");
  await saveGroup(editor);
  await editor.find(/^Saved in this browser/);
  await select(rival, "noise");
  await saveGroup(rival);
  await rival.find(/another page has saved a group of that name/);
  await rival.page.close();
  await editor.page.evaluate(() => dispatchEvent(new Event("lose")));
  await editor.page.getByRole("button", { name: "Reload" }).click();
  await editor.page.locator("#stopped").waitFor({ state: "hidden" });
  await editor.started();
  await titled(editor, "small *");

  const other = await open(linkTo(`other\n${SMALL}`));
  await other.click("Later");
  await other.hover(CANVAS);
  await other.press("Tab");
  await other.enter("mossy");
  await other.find("node mossy");
  const archive = await save(other);
  assert.ok(archive.bytes.includes(photo.bytes));
});

scenario("an image that a link names is picked in the inspector, and kept", async (open) => {
  const editor = await open(linkTo(`wall\n(nodes: {"a": Image(file: "photo.png"), "out": Output(value: Link("a"))})`));
  await editor.find("1 problem");
  await editor.click("node a");
  const [chooser] = await Promise.all([editor.page.waitForEvent("filechooser"), editor.click("Browse for an image")]);
  await chooser.setFiles({ name: photo.name, mimeType: "image/png", buffer: photo.bytes });
  await until("the image", async () => !(await editor.shows(/1 problem/)));
  await editor.reload();
  assertSameFiles(unzip(await save(editor)).slice(0, 1), [photo]);
});

scenario("files are picked, dropped late, zipped and pasted, and a damaged mesh harms nothing", async (open) => {
  const graph = textFile(
    "wall.ron",
    `\ufeff(nodes: {\r\n"a": Image(file: "../maps/Photo.png"), "color": Output(value: Link("a"))})`,
  );
  const editor = await open();
  const [chooser] = await Promise.all([editor.page.waitForEvent("filechooser"), editor.press("Control+o")]);
  await chooser.setFiles({ name: graph.name, mimeType: "text/plain", buffer: graph.bytes });
  await editor.find("1 problem");
  await editor.drop([photo], CANVAS);
  await editor.find("The graph now has photo.png");
  const archive = await save(editor);
  await editor.press("Alt+w");
  await editor.drop([archive], CANVAS);
  await titled(editor, "wall");
  assert.equal(await editor.shows(/\d problem/), false);

  await select(editor, "color");
  await editor.press("Control+c");
  await editor.press("Control+v");
  await editor.find(/^node color ?2$/);
  assert.equal(await editor.shows(/^node color ?3$/), false);
  await editor.page.evaluate(
    async (bytes) => {
      const picture = new Blob([new Uint8Array(bytes)], { type: "image/png" });
      await navigator.clipboard.write([new ClipboardItem({ "image/png": picture })]);
    },
    [...photo.bytes],
  );
  await editor.press("Control+v");
  await editor.find("node image");

  await editor.drop([textFile("bad.glb", "glTF")], CANVAS);
  await editor.find(/cannot read .*bad.glb/);
  const view = [await editor.find("3D view")];
  const [before, mesh] = [await editor.pixels(view), textFile("corner.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")];
  await editor.drop([mesh], CANVAS);
  await until("the mesh", async () => !(await editor.shows(/bad.glb/)));
  await editor.settle();
  assert.ok(meanDifference(await editor.pixels(view), before) > 3);
});

scenario(
  "on a dense screen a wheel zooms, a trackpad pans, and the browser keeps none of the shortcuts",
  async (open) => {
    const editor = await open(linkTo(`small\n${SMALL}`));
    const width = await editor.page.evaluate(() => document.querySelector("canvas")?.width);
    assert.equal(width, 2 * 1280);
    /** @type {(event: { deltaY: number, wheelDeltaY: number }) => Promise<number[]>} */
    const scroll = async (event) => {
      const distance = async () => {
        const [noise, out] = [await editor.find("node noise"), await editor.find("node out")];
        return [noise.y, out.x - noise.x];
      };
      await editor.hover(CANVAS);
      const before = await distance();
      await editor.page.locator("canvas").evaluate((canvas, event) => {
        canvas.dispatchEvent(new WheelEvent("wheel", { ...event, bubbles: true, cancelable: true }));
      }, event);
      for (let frames = 0; frames < 8; frames++) await editor.call("wake");
      return (await distance()).map((after, place) => Math.round(after - before[place]));
    };
    assert.deepEqual(await scroll({ deltaY: 17, wheelDeltaY: -51 }), [-17, 0]);
    assert.ok((await scroll({ deltaY: 100, wheelDeltaY: -120 }))[1] < 0);

    await editor.page.evaluate(() => {
      addEventListener("keydown", (event) => (document.body.dataset[event.code] = `${event.defaultPrevented}`), true);
    });
    for (const keys of ["Control+d", "Control+j", "Control+g", "Alt+l", "F1"]) await editor.press(keys);
    const claimed = await editor.page.evaluate(() => ({ ...document.body.dataset }));
    assert.deepEqual([claimed.KeyD, claimed.KeyJ, claimed.KeyG, claimed.KeyL, claimed.F1], Array(5).fill("true"));
  },
  2,
);

scenario("without WebGPU the page says what it needs", async (_, context) => {
  await context.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "gpu"));
  const page = await context.newPage();
  await page.goto(site.address);
  assert.match(await page.locator("#no-webgpu:visible").innerText(), /needs WebGPU\s+This browser does not have it/);
});
