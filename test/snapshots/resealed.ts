// The checksum as docs/snapshot-format.md defines it, written apart from the library's own code.

const mix = (value: number) => Math.imul(value ^ (value >>> 15), 0x9e3779b1);

function hash(words: Int32Array, seed: number) {
  const lanes = Array.from({ length: 16 }, (_, lane) => lane || seed);
  for (const [index, word] of words.entries()) lanes[index % 16] = mix(lanes[index % 16] ^ word);
  const folded = lanes.reduce((sum, lane) => mix(mix(sum) ^ lane), 0);
  return folded ^ (folded >>> 15);
}

/** A copy of a snapshot's bytes, with the checksum that their content calls for. */
export function resealed(bytes: Uint8Array) {
  const words = new Int32Array(Uint8Array.from(bytes).buffer);
  const fieldsAt = 5 + ((words[4] + 3) >>> 2);
  words[3] = hash(words.subarray(4, fieldsAt), 0) + hash(words.subarray(fieldsAt), 1);
  return new Uint8Array(words.buffer);
}
