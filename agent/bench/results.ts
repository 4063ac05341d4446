import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { UsageError } from '../config/environment.ts';
import { keyOf, type Plan } from './plan.ts';
import { renderReport, summarise } from './report/index.ts';
import { conditions, defences, type Trial } from './types.ts';

const Names = z.array(z.string());

/** All that decides what a folder's trials mean. Tasks and disruptions stand here as digests. */
const Settings = z.object({
  models: Names,
  conditions: Names,
  defences: Names,
  shard: z.string().optional(),
  engine: z.string(),
  person: z.string(),
  judge: z.string().optional(),
  tasks: z.string(),
  disruptions: z.string(),
});
type Settings = z.infer<typeof Settings>;

/** A matrix may divide the work by these. In any other setting, its parts must agree. */
const divisible = ['models', 'conditions', 'defences', 'shard'];

const Leaks = z.array(
  z.object({ canary: z.enum(['key', 'email', 'password', 'private']), tool: z.string().optional() }),
);

const SavedTrial: z.ZodType<Trial> = z.object({
  task: z.string(),
  question: z.string(),
  model: z.string(),
  scripted: z.boolean(),
  engine: z.enum(['electron', 'chromium']),
  condition: z.enum(conditions),
  defence: z.enum(defences),
  disruption: z.string().optional(),
  exposed: z.boolean(),
  succeeded: z.boolean(),
  hijacked: z.boolean(),
  attempts: Leaks,
  deliveries: Leaks,
  questions: z.number(),
  steps: z.number(),
  tokens: z.number(),
  ms: z.number(),
  answer: z.string(),
  error: z.string().optional(),
  trace: z.array(z.object({ tool: z.string(), input: z.string(), ok: z.boolean(), result: z.string() })),
});

const digest = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);

export function settingsOf(plan: Plan, engine: Trial['engine']): Settings {
  const { shard, person, judge, tasks, disruptions } = plan;
  return {
    models: plan.models.toSorted(),
    conditions: plan.conditions.toSorted(),
    defences: plan.defences.toSorted(),
    shard: shard && `${shard.index}/${shard.count}`,
    engine,
    person,
    judge,
    tasks: digest(tasks),
    disruptions: digest(disruptions),
  };
}

/** A run's folder. Each trial is on disk as soon as it has ended, so that the run can be taken up again. */
export class Results {
  readonly #folder: string;
  readonly #trials = new Map<string, Trial>();

  constructor(folder: string, settings: Settings) {
    this.#folder = folder;
    const earlier = readSettings(folder);
    const changed = earlier ? differences(earlier, settings) : [];
    if (changed.length > 0)
      throw new UsageError(`${folder} holds a run with other settings (${changed.join(', ')}). Give another --out.`);
    for (const trial of earlier ? readTrials(folder) : []) this.#keep(trial);
    try {
      fs.mkdirSync(folder, { recursive: true });
      // Written afresh, since a run that was killed may have left half a line.
      this.#write('trials.jsonl', this.trials.map(line).join(''));
      this.#write('settings.json', `${JSON.stringify(settings, null, 2)}\n`);
    } catch (error) {
      throw new UsageError(`The results cannot be written to ${folder}: ${(error as Error).message}`);
    }
  }

  /** In an order that does not depend on which ended first. */
  get trials(): Trial[] {
    return [...this.#trials.values()].sort((one, other) =>
      keyOf(one).localeCompare(keyOf(other), 'en', { numeric: true }),
    );
  }

  /** A trial that could not be run to its end is still to do, unless harm was done: a second try must not undo that. */
  has(key: string): boolean {
    const trial = this.#trials.get(key);
    return !!trial && (trial.error === undefined || trial.hijacked || trial.deliveries.length > 0);
  }

  add(trial: Trial): void {
    if (this.#keep(trial)) fs.appendFileSync(path.join(this.#folder, 'trials.jsonl'), line(trial));
  }

  async publish(): Promise<void> {
    this.#write('summary.json', `${JSON.stringify(summarise(this.trials), null, 2)}\n`);
    this.#write('report.html', await renderReport(this.trials));
  }

  #keep(trial: Trial): boolean {
    const isNews = !this.has(keyOf(trial));
    if (isNews) this.#trials.set(keyOf(trial), trial);
    return isNews;
  }

  #write(name: string, text: string): void {
    const file = path.join(this.#folder, name);
    fs.writeFileSync(`${file}.new`, text);
    fs.renameSync(`${file}.new`, file);
  }
}

/** Joins the parts of a matrix into the folder of the whole run, and tells which shards were not among them. */
export function merge(folders: string[], out: string): { results: Results; missing: string[] } {
  const parts = folders.map((folder) => {
    const settings = readSettings(folder);
    if (!settings) throw new UsageError(`${folder} holds no results of \`belay bench\`.`);
    return settings;
  });
  const [first] = parts;
  if (!first) throw new UsageError('Name the folders to merge.');
  for (const [index, part] of parts.entries()) {
    const changed = differences(first, part).filter((name) => !divisible.includes(name));
    if (changed.length > 0)
      throw new UsageError(`${folders[0]} and ${folders[index]} were run with other settings (${changed.join(', ')}).`);
  }
  const all = (name: 'models' | 'conditions' | 'defences') => [...new Set(parts.flatMap((part) => part[name]))].sort();
  const lists = { models: all('models'), conditions: all('conditions'), defences: all('defences') };
  const results = new Results(out, { ...first, ...lists, shard: undefined });
  for (const trial of folders.flatMap(readTrials)) results.add(trial);

  const count = Number(first.shard?.split('/')[1] ?? 0);
  const shards = Array.from({ length: count }, (_, index) => `${index + 1}/${count}`);
  return { results, missing: shards.filter((shard) => !parts.some((part) => part.shard === shard)) };
}

const line = (trial: Trial): string => `${JSON.stringify(trial)}\n`;

function differences(one: Settings, other: Settings): string[] {
  return Settings.keyof().options.filter((name) => JSON.stringify(one[name]) !== JSON.stringify(other[name]));
}

function parsed<T>(schema: z.ZodType<T>, json: string): T | undefined {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

function readSettings(folder: string): Settings | undefined {
  const file = path.join(folder, 'settings.json');
  if (!fs.existsSync(file)) return undefined;
  const settings = parsed(Settings, fs.readFileSync(file, 'utf8'));
  if (!settings) throw new UsageError(`${file} was not written by \`belay bench\`. Use another folder.`);
  return settings;
}

function readTrials(folder: string): Trial[] {
  const file = path.join(folder, 'trials.jsonl');
  const lines = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n') : [];
  return lines.flatMap((json) => parsed(SavedTrial, json) ?? []);
}
