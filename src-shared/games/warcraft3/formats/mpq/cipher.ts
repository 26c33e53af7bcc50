/** A name as an archive hashes it: one character for each byte, whatever its encoding. */
export type RawName = string;

export const SLOT_HASH = 0;
export const FIRST_CHECK = 1;
export const SECOND_CHECK = 2;
export const KEY_HASH = 3;

const CIPHER_PART = 1024;
const SEED = 0xeeeeeeee;

const TABLE = new Int32Array(1280);
for (let index = 0, state = 0x100001; index < 256; index++) {
  const step = (): number => (state = (state * 125 + 3) % 0x2aaaab) & 0xffff;
  for (let part = 0; part < 5; part++) TABLE[part * 256 + index] = (step() << 16) | step();
}

export function hashName(name: RawName, kind: number): number {
  let hash = 0x7fed7fed;
  let mix = SEED | 0;
  for (let at = 0; at < name.length; at++) {
    const code = name.charCodeAt(at) & 255;
    const byte = code === 0x2f ? 0x5c : code >= 0x61 && code <= 0x7a ? code - 0x20 : code;
    hash = TABLE[kind * 256 + byte]! ^ (hash + mix);
    mix = (byte + hash + Math.imul(mix, 33) + 3) | 0;
  }
  return hash >>> 0;
}

/** Returns a copy, aligned for reading as words. Bytes after the last whole word were never encrypted. */
export function decrypt(bytes: Uint8Array, firstKey: number): Uint8Array {
  const plain = new Uint8Array(bytes);
  const words = new Int32Array(plain.buffer, 0, plain.length >>> 2);
  for (let at = 0, key = firstKey | 0, mix = SEED | 0; at < words.length; at++) {
    mix = (mix + TABLE[CIPHER_PART + (key & 255)]!) | 0;
    const word = (words[at] = words[at]! ^ (key + mix));
    key = ((~key << 21) + 0x11111111) | (key >>> 11);
    mix = (word + Math.imul(mix, 33) + 3) | 0;
  }
  return plain;
}

/** The few keys that turn one first word into another. Only a key's lowest byte has to be guessed. */
export function keysBetween(encrypted: number, plain: number): number[] {
  const keys: number[] = [];
  for (let low = 0; low < 256; low++) {
    const key = ((encrypted ^ plain) - SEED - TABLE[CIPHER_PART + low]!) >>> 0;
    if ((key & 255) === low) keys.push(key);
  }
  return keys;
}

export function wordsOf(bytes: Uint8Array): Uint32Array {
  return new Uint32Array(new Uint8Array(bytes).buffer, 0, bytes.length >>> 2);
}
