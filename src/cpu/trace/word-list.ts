const CHUNK_BITS = 16;
const CHUNK_WORDS = 1 << CHUNK_BITS;

/** A list of u32 that grows in chunks, so that it is never copied and has little room to spare. */
export class WordList {
  length = 0;
  private readonly chunks: Uint32Array[] = [];

  get bytes(): number {
    return this.chunks.length * CHUNK_WORDS * 4;
  }

  get(index: number): number {
    return this.chunks[index >>> CHUNK_BITS]?.[index & (CHUNK_WORDS - 1)] ?? 0;
  }

  set(index: number, word: number): void {
    const chunk = (this.chunks[index >>> CHUNK_BITS] ??= new Uint32Array(CHUNK_WORDS));
    chunk[index & (CHUNK_WORDS - 1)] = word;
  }

  push(word: number): void {
    this.set(this.length++, word);
  }
}
