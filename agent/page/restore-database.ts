import type { CopiedValue, DatabaseCopy } from '../contract/database-copy.ts';

/**
 * Makes a database from its copy, unless there is one of that name. It asks in this very turn, so a page that opens the
 * database afterwards finds it whole. This function is sent to the page as text, and so uses nothing outside itself.
 */
export function restoreDatabase(name: string, copy: string): Promise<void> {
  const bytesOf = (text: unknown): ArrayBuffer =>
    Uint8Array.from(atob(String(text)), (byte) => byte.charCodeAt(0)).buffer;
  function revive(value: CopiedValue): unknown {
    if (!Array.isArray(value)) return value;
    const [type, content] = value;
    const items = () => (content as CopiedValue[]).map(revive) as [string, unknown][];
    const makers: Record<string, () => unknown> = {
      undefined: () => undefined,
      number: () => Number(content),
      bigint: () => BigInt(String(content)),
      Array: items,
      Set: () => new Set(items()),
      Map: () => new Map(items()),
      Object: () => Object.fromEntries(items()),
      Date: () => new Date((content as number | null) ?? Number.NaN),
      RegExp: () => new RegExp(...(content as [string, string])),
      ArrayBuffer: () => bytesOf(content),
      Blob() {
        const { bytes, name, ...options } = content as FilePropertyBag & { bytes: string; name?: string };
        return name === undefined ? new Blob([bytesOf(bytes)], options) : new File([bytesOf(bytes)], name, options);
      },
    };
    // What is left are the views of a buffer, such as Uint8Array.
    return makers[type] ? makers[type]() : Reflect.construct(Reflect.get(globalThis, type), [bytesOf(content)]);
  }

  const { version, stores } = JSON.parse(copy) as DatabaseCopy;
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = ({ oldVersion }) => {
    if (oldVersion > 0) return opening.transaction?.abort();
    for (const { name, keyPath, autoIncrement, indexes, records } of stores) {
      const store = opening.result.createObjectStore(name, { keyPath, autoIncrement });
      for (const { name, keyPath, ...options } of indexes) store.createIndex(name, keyPath, options);
      for (const [key, value] of records)
        store.put(revive(value), keyPath === null ? (revive(key) as IDBValidKey) : undefined);
    }
  };
  return new Promise((resolve) => {
    opening.onsuccess = () => resolve(opening.result.close());
    opening.onerror = opening.onblocked = () => resolve();
  });
}
