// @ts-check
// A helper: the program in a web worker, doing one kind of background work. `helpers.js` is the other end.

import init, { addFile, receive, serve, step } from "./noiseloom.js";

const CRASHED = "that takes more memory than a browser gives a page, or a file is damaged";

/** @type {import("./helpers.js").Letter[]} */
const unread = [];
let flag = "";
let isWorking = false;

/** @returns {boolean} */
function isInterrupted() {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", flag, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}

/**
 * Lets waiting messages in. A timer would wait for milliseconds.
 * @returns {Promise<unknown>}
 */
function pause() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}

/** @type {(letter: import("./helpers.js").Letter) => Promise<void>} */
async function read(letter) {
  if (letter.start) {
    const [module, role] = letter.start;
    await init({ module_or_path: module });
    serve(role, (message) => postMessage(message, { transfer: [message.buffer] }), isInterrupted);
  }
  flag = letter.flag ?? flag;
  letter.files?.forEach(([path, bytes]) => addFile(path, bytes));
  if (letter.message) receive(letter.message);
}

/** @returns {Promise<void>} */
async function work() {
  isWorking = true;
  do {
    await pause();
    for (let letter; (letter = unread.shift());) await read(letter);
  } while (step());
  isWorking = false;
}

onmessage = ({ data }) => {
  unread.push(data);
  if (isWorking) return;
  work().catch((error) => {
    console.error(error);
    postMessage(CRASHED);
  });
};
