import { ByteWriter } from '../../../src-shared/bytes/byte-writer.js';
import { wave } from '../toolkit/maths.js';

const SAMPLE_RATE = 22050;
const SECONDS = 1.6;
const NOTES = [523.25, 659.25, 783.99, 1046.5];
const SECONDS_BETWEEN_NOTES = 0.13;

function bell(hertz: number, age: number): number {
  if (age < 0) return 0;
  const tone = wave(hertz * age) + 0.3 * wave(hertz * 2.76 * age) * Math.exp(-age * 9);
  return tone * Math.min(age * 300, 1) * Math.exp(-age * 4.5);
}

/** Four rising bells, as a 16-bit mono WAV file. */
export function chime(): Uint8Array {
  const count = SAMPLE_RATE * SECONDS;
  const out = new ByteWriter().chars('RIFF').u32(36 + count * 2);
  out.chars('WAVEfmt ').u32(16).u16(1).u16(1); // PCM, one channel
  out.u32(SAMPLE_RATE).u32(SAMPLE_RATE * 2);
  out.u16(2).u16(16); // bytes and bits per sample
  out.chars('data').u32(count * 2);
  for (let sample = 0; sample < count; sample++) {
    const level = NOTES.reduce(
      (sum, hertz, note) => sum + bell(hertz, sample / SAMPLE_RATE - note * SECONDS_BETWEEN_NOTES),
      0,
    );
    out.u16(Math.round(level * 7000));
  }
  return out.toBytes();
}
