// The C side counts bytes of UTF-8, and the editor units of UTF-16.

/** Converts offsets in one text, both ways. */
export class Offsets {
  /** For each unit, and for the end, how many bytes come before it. Null for plain ASCII. */
  private readonly bytesBefore: Uint32Array | null = null;

  constructor(private readonly text: string) {
    if (new TextEncoder().encode(text).length === text.length) return;
    this.bytesBefore = new Uint32Array(text.length + 1);
    let bytes = 0;
    for (let at = 0; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      const isHalf = unit >= 0xd800 && unit < 0xe000;
      bytes += unit < 0x80 ? 1 : unit < 0x800 || isHalf ? 2 : 3;
      this.bytesBefore[at + 1] = bytes;
    }
  }

  toBytes(units: number): number {
    return this.bytesBefore?.[units] ?? units;
  }

  toUnits(bytes: number): number {
    let [low, high] = [0, this.text.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.toBytes(middle) < bytes) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
