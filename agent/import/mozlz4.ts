const magic = 'mozLz40\0';

/** Unpacks Firefox's `.jsonlz4`: a header, then one block of https://github.com/lz4/lz4/blob/dev/doc/lz4_Block_format.md */
export function unpackMozLz4(packed: Buffer): Buffer {
  const broken = (): Error => new Error('it cannot be unpacked');
  if (packed.length < 12 || packed.toString('latin1', 0, 8) !== magic) throw broken();
  const size = packed.readUInt32LE(8);
  if (size > Math.min(255 * packed.length, 2 ** 29)) throw broken();
  const unpacked = Buffer.alloc(size);
  let [from, to] = [12, 0];

  /** A length of 15 goes on in the next bytes, for as long as they are 255. */
  function lengthFrom(nibble: number): number {
    let length = nibble;
    for (let byte = nibble === 15 ? 255 : 0; byte === 255; length += byte) byte = packed[from++] ?? 0;
    return length;
  }

  while (from < packed.length) {
    const token = packed[from++] ?? 0;
    const literals = lengthFrom(token >> 4);
    if (from + literals > packed.length || to + literals > size) throw broken();
    to += packed.copy(unpacked, to, from, from + literals);
    from += literals;
    if (from + 2 > packed.length) break;
    const distance = packed.readUInt16LE(from);
    from += 2;
    const end = to + lengthFrom(token & 15) + 4;
    if (distance === 0 || distance > to || end > size) throw broken();
    // Byte by byte, since a match may overlap what it writes.
    for (; to < end; to++) unpacked[to] = unpacked[to - distance] ?? 0;
  }
  if (to !== size) throw broken();
  return unpacked;
}
