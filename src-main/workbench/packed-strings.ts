import { deflateRawSync, inflateRawSync } from 'node:zlib';

const CHUNK_LENGTH = 1024;
/** A chunk that unpacks to no more needs no joining. */
const USUAL_MOST_BYTES = 48 * 1024;

/**
 * A long list of short strings that are much alike, such as names. They are kept deflated, in a fifth of the memory or
 * less, so it is quick to read only in order.
 */
export class PackedStrings {
  private readonly chunks: Uint8Array[] = [];
  private tail: string[] = [];
  private unpacked?: { readonly chunk: Uint8Array; readonly texts: readonly string[] };

  get length(): number {
    return this.chunks.length * CHUNK_LENGTH + this.tail.length;
  }

  push(text: string): void {
    if (this.tail.push(text) < CHUNK_LENGTH) return;
    // Copied, as it is the start of a larger buffer.
    this.chunks.push(new Uint8Array(deflateRawSync(JSON.stringify(this.tail), { level: 1 })));
    this.tail = [];
  }

  at(index: number): string | undefined {
    if (index >= this.length) return undefined;
    const chunk = this.chunks[Math.floor(index / CHUNK_LENGTH)];
    if (!chunk) return this.tail[index % CHUNK_LENGTH];
    if (this.unpacked?.chunk !== chunk) {
      this.unpacked = { chunk, texts: JSON.parse(unpack(chunk)) as string[] };
    }
    return this.unpacked.texts[index % CHUNK_LENGTH];
  }

  /** The indices, from `first` on, of the strings that pass. Only one that holds all the `words` can. */
  indicesWhere(words: readonly string[], passes: (text: string, index: number) => boolean, first = 0): number[] {
    const found: number[] = [];
    const spellings = words.map((word) => JSON.stringify(word).slice(1, -1));
    for (let chunk = Math.floor(first / CHUNK_LENGTH); chunk <= this.chunks.length; chunk++) {
      const json = chunk < this.chunks.length ? unpack(this.chunks[chunk]!) : undefined;
      if (json && !spellings.every((spelling) => json.includes(spelling))) continue;
      const texts = json ? (JSON.parse(json) as string[]) : this.tail;
      for (let at = 0, index = chunk * CHUNK_LENGTH; at < texts.length; at++, index++) {
        if (index >= first && passes(texts[at]!, index)) found.push(index);
      }
    }
    return found;
  }
}

function unpack(chunk: Uint8Array): string {
  return inflateRawSync(chunk, { chunkSize: USUAL_MOST_BYTES }).toString();
}
