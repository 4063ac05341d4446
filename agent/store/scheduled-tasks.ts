import type { AboutUserScope } from '../contract/about.ts';
import type { TaskOptions } from '../contract/schedules.ts';
import { commandOf } from '../contract/slash.ts';
import type { Permission } from '../gate/permissions.ts';
import type { SavedSecret } from '../secrets/secrets.ts';
import type { SavedRoutine } from './routines.ts';
import { Table } from './table.ts';

/** This is stored, so changing its shape takes a migration. */
export interface ScheduledTask extends Omit<TaskOptions, 'dropped'> {
  id: string;
  /** The address that the person gave to start on. */
  url?: string;
  /** `whole`: it was given by name, and not as the profile of a tab. `signedIn`: every page in it counts as such. */
  profile?: { key: string; whole: boolean; signedIn: boolean };
  /** Permissions to read and to carry. None of them allows a change. */
  grants: Permission[];
  /** The values behind its handles. */
  secrets: SavedSecret[];
  about?: AboutUserScope;
}

/** A task with no `dueAt` is paused. */
export interface SavedTask extends Omit<SavedRoutine, 'routine'> {
  task: ScheduledTask;
}

type Row = { task: Buffer; dueAt: number | null; lastRun: string | null; problem: Buffer | null };

/** The tasks that the model does on a schedule. All their words are sealed. */
export class ScheduledTasks extends Table {
  list(): SavedTask[] {
    return this.#select('TRUE').sort((one, other) => one.task.name.localeCompare(other.task.name));
  }

  named(name: string): SavedTask | undefined {
    return this.#select('TRUE').find(({ task }) => commandOf(task.name) === commandOf(name));
  }

  load(id: string): SavedTask | undefined {
    return this.#select('id = ?', id)[0];
  }

  dueBy(time: number): SavedTask[] {
    return this.#select('due_at <= ?', time);
  }

  save(task: ScheduledTask, dueAt: number | undefined): void {
    this.database.run(
      `INSERT INTO scheduled_tasks (id, task, due_at) VALUES (?, ?, ?)
       ON CONFLICT DO UPDATE SET task = excluded.task, due_at = excluded.due_at`,
      task.id,
      this.cipher.encrypt(task),
      dueAt ?? null,
    );
  }

  setDue(id: string, dueAt: number | undefined): void {
    this.database.run('UPDATE scheduled_tasks SET due_at = ? WHERE id = ?', dueAt ?? null, id);
  }

  noteRun(id: string, run: string): void {
    this.database.run('UPDATE scheduled_tasks SET last_run = ?, problem = NULL WHERE id = ?', run, id);
  }

  noteProblem(id: string, problem: NonNullable<SavedTask['problem']>): void {
    this.database.run('UPDATE scheduled_tasks SET problem = ? WHERE id = ?', this.cipher.encrypt(problem), id);
  }

  delete(id: string): void {
    this.database.run('DELETE FROM scheduled_tasks WHERE id = ?', id);
    this.database.compactLog();
  }

  #select(where: string, ...values: (string | number)[]): SavedTask[] {
    const columns = 'task, due_at AS dueAt, last_run AS lastRun, problem';
    return this.database.all<Row>(`SELECT ${columns} FROM scheduled_tasks WHERE ${where}`, ...values).flatMap((row) => {
      const task = this.cipher.decrypt<ScheduledTask>(row.task);
      const problem = this.cipher.decrypt<SavedTask['problem']>(row.problem);
      return task ? { task, problem, dueAt: row.dueAt ?? undefined, lastRun: row.lastRun ?? undefined } : [];
    });
  }
}
