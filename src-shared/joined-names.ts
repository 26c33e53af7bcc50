/** Many names as one text, in a quarter of the memory that separate strings take, and one piece to send. */
export interface JoinedNames {
  readonly names: string;
  /** Where each ends. */
  readonly ends: Uint32Array<ArrayBuffer>;
}

const NAMES_PER_JOIN = 1000;

export class NameJoiner {
  private joined = '';
  private waiting: string[] = [];
  private readonly ends: number[] = [];

  add(name: string): void {
    this.ends.push((this.ends.at(-1) ?? 0) + name.length);
    if (this.waiting.push(name) < NAMES_PER_JOIN) return;
    this.joined += this.waiting.join('');
    this.waiting = [];
  }

  finish(): JoinedNames {
    return { names: this.joined + this.waiting.join(''), ends: new Uint32Array(this.ends) };
  }
}

export function nameAt({ names, ends }: JoinedNames, at: number): string {
  return names.slice(ends[at - 1] ?? 0, ends[at]);
}
