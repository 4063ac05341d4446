/** A value of IndexedDB's as JSON. Whatever JSON lacks, and every array and object, is its type's name and its content. */
export type CopiedValue = string | boolean | null | [type: string, content: unknown];

/** One IndexedDB database. It travels as its name and the JSON text of this. */
export interface DatabaseCopy {
  version: number;
  stores: {
    name: string;
    keyPath: string | string[] | null;
    autoIncrement: boolean;
    indexes: { name: string; keyPath: string | string[]; unique: boolean; multiEntry: boolean }[];
    records: [key: CopiedValue, value: CopiedValue][];
  }[];
}
