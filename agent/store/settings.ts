import type { z } from 'zod';
import { StoreError } from './database.ts';
import { Table } from './table.ts';

/** One named value that the person chooses, kept as JSON. */
export interface Setting<Value> {
  name: string;
  shape: z.ZodType<Value>;
  /** What holds until they have chosen. */
  usual: Value;
  /** For one that tells what the person has browsed. */
  isSealed?: boolean;
}

/** The person's choices. No tool writes any of them. */
export class Settings extends Table {
  read<Value>({ name, shape, usual, isSealed }: Setting<Value>): Value {
    const [row] = this.database.all<{ value: string }>('SELECT value FROM settings WHERE name = ?', name);
    if (!row) return usual;
    try {
      return shape.parse(JSON.parse(isSealed ? (this.cipher.decryptComparable(row.value) ?? '') : row.value));
    } catch (cause) {
      // The usual value will not do: the damaged one may have held a block list.
      throw new StoreError(
        `The saved settings "${name}" in ${this.database.file} are damaged. Restore that file from a backup, or run \`belay doctor --reset ${name}\` and choose them again.`,
        { cause },
      );
    }
  }

  /** Goes back to the usual value. Returns whether another had been saved. */
  reset(name: string): boolean {
    return this.database.run('DELETE FROM settings WHERE name = ?', name) > 0;
  }

  write<Value>({ name, shape, isSealed }: Setting<Value>, value: Value): void {
    const text = JSON.stringify(shape.parse(value));
    this.database.run(
      'INSERT OR REPLACE INTO settings VALUES (?, ?)',
      name,
      isSealed ? this.cipher.encryptComparable(text) : text,
    );
  }
}
