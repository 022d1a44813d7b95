// @ts-check
// Speeds up the program where the processor can multiply and add with one rounding. `noise-core/src/fused.rs` says why.

/** `i64.const MARK`, and then `call`, which a function's index follows. */
const MARKED_CALL = [0x42, 0xc6, 0xd5, 0xd3, 0xc5, 0xc4, 0xcd, 0xc1, 0x04, 0x10];
/** `f32x4.relaxed_madd` */
const MULTIPLY_ADD = [0xfd, 0x85, 0x02];
const NO_OPERATION = 0x01;

/** @returns {boolean} */
function roundsOnce() {
  const [splat, firstLane] = [(/** @type {number} */ index) => [0x20, index, 0xfd, 0x13], [0xfd, 0x1f, 0]];
  const body = [0, ...splat(0), ...splat(1), ...splat(2), ...MULTIPLY_ADD, ...firstLane, 0x0b];
  const module = [
    [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    [1, 8, 1, 0x60, 3, 0x7d, 0x7d, 0x7d, 1, 0x7d], // A type: three floats to one.
    [3, 2, 1, 0], // A function of that type,
    [7, 5, 1, 1, 0x66, 0, 0], // exported as `f`,
    [10, body.length + 2, 1, body.length, ...body], // with this code.
  ];
  const bytes = new Uint8Array(module.flat());
  if (!WebAssembly.validate(bytes)) return false;
  const multiplyAdd = /** @type {Function} */ (new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports.f);
  // Rounding the product would lose its last term.
  const small = 2 ** -13;
  return multiplyAdd(1 + small, 1 + small, -(1 + 2 * small)) === small * small;
}

/**
 * Changes the bytes of the program, and gives how many calls it replaced. The results keep their bits.
 * @type {(program: Uint8Array) => number}
 */
export function fuse(program) {
  if (!roundsOnce()) return 0;
  let count = 0;
  for (let at = 0; (at = program.indexOf(MARKED_CALL[0], at + 1)) >= 0;) {
    if (!MARKED_CALL.every((byte, place) => program[at + place] === byte)) continue;
    let last = at + MARKED_CALL.length;
    while (program[last] >= 0x80) last++;
    program.fill(NO_OPERATION, at, last + 1).set(MULTIPLY_ADD, at);
    count++;
  }
  return count;
}
