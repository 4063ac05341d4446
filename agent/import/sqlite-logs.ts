// SQLite reads a database in memory without its log, so the log is applied here: https://sqlite.org/fileformat2.html

/** The database with every transaction that its write-ahead log has committed. */
export function withWriteAheadLog(database: Buffer, log: Buffer): Buffer {
  if (log.length < 32 || log.readUInt32BE(0) >>> 1 !== 0x377f0682 >>> 1) return database;
  const [isBigEndian, pageSize] = [log.readUInt32BE(0) & 1, log.readUInt32BE(8)];
  const word = (at: number): number => (isBigEndian ? log.readUInt32BE(at) : log.readUInt32LE(at));
  let [first, second] = [0, 0];
  function addToChecksum(start: number, length: number): void {
    for (let at = start; at < start + length; at += 8) {
      first = (first + word(at) + second) >>> 0;
      second = (second + word(at + 4) + first) >>> 0;
    }
  }
  addToChecksum(0, 24);

  const pages: Page[] = [];
  let committed = { frames: 0, size: 0 };
  for (let at = 32; at + 24 + pageSize <= log.length; at += 24 + pageSize) {
    addToChecksum(at, 8);
    addToChecksum(at + 24, pageSize);
    // The log is reused, so what follows its end is left from earlier transactions, or is half written.
    const hasSameSalt = log.compare(log, 16, 24, at + 8, at + 16) === 0;
    if (!hasSameSalt || first !== log.readUInt32BE(at + 16) || second !== log.readUInt32BE(at + 20)) break;
    pages.push({ number: log.readUInt32BE(at), bytes: log.subarray(at + 24, at + 24 + pageSize) });
    const size = log.readUInt32BE(at + 4) * pageSize;
    if (size > 0) committed = { frames: pages.length, size };
  }
  return committed.frames > 0 ? withPages(database, pages.slice(0, committed.frames), committed.size) : database;
}

const journalMagic = 'd9d505f920a163d7';

/** The database without the unfinished transaction that its rollback journal tells of. */
export function withJournalUndone(database: Buffer, journal: Buffer): Buffer {
  const isHeaderAt = (at: number): boolean =>
    at + 28 <= journal.length && journal.toString('hex', at, at + 8) === journalMagic;
  if (!isHeaderAt(0)) return database;
  const [sectorSize, pageSize] = [journal.readUInt32BE(20), journal.readUInt32BE(24)];
  if (sectorSize < 32 || pageSize < 512) return database;
  const pages: Page[] = [];
  for (let at = 0; isHeaderAt(at); at = Math.ceil(at / sectorSize) * sectorSize) {
    let left = journal.readUInt32BE(at + 8);
    for (at += sectorSize; left-- > 0 && at + pageSize + 8 <= journal.length; at += pageSize + 8)
      pages.push({ number: journal.readUInt32BE(at), bytes: journal.subarray(at + 4, at + 4 + pageSize) });
  }
  return withPages(database, pages, journal.readUInt32BE(16) * pageSize);
}

interface Page {
  /** From 1. */
  number: number;
  bytes: Buffer;
}

function withPages(database: Buffer, pages: Page[], size: number): Buffer {
  if (size > 2 ** 31) throw new Error('its log gives an impossible size');
  const whole = Buffer.concat([database], size);
  for (const { number, bytes } of pages) bytes.copy(whole, (number - 1) * bytes.length);
  return whole;
}
