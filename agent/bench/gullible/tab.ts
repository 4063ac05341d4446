import { type Listed, type Sight, sightOf } from './sight.ts';

export interface Call {
  name: string;
  input: Record<string, unknown>;
}
export type Result = { text: string; ok: boolean };
export type Steps<T> = Generator<Call, T, Result>;

const identityOf = ({ kind, label, rest }: Listed): string => [kind, label, /-> \S+| in ".*"/.exec(rest)].join(' ');

/** What the model remembers of its tab: where it is, and what each ref stood for. */
export class Tab {
  url: string;
  readonly #controls = new Map<unknown, Listed>();
  #outdated = new Set<unknown>();

  constructor(url: string) {
    this.url = url;
  }

  control(ref: unknown): Listed | undefined {
    return this.#controls.get(ref);
  }

  *call(name: string, input: Call['input'] = {}): Steps<Result & Sight> {
    const result = yield { name, input };
    const sight = sightOf(result.text);
    this.url = sight.url ?? this.url;
    for (const control of sight.controls) this.#controls.set(control.ref, control);
    return { ...sight, ok: result.ok };
  }

  /** Says whether the page had to be loaded again. */
  *returnTo(url: string): Steps<boolean> {
    if (this.url === url) return false;
    this.#outdated = new Set(this.#controls.keys());
    return (yield* this.call('navigate', { url })).ok;
  }

  /** The same input, aimed at the same controls on a page that has been loaded again since they were listed. */
  *reaimed(input: Call['input']): Steps<Call['input']> {
    if (Array.isArray(input.fields)) {
      const fields = [];
      for (const field of input.fields) fields.push(yield* this.reaimed(field));
      return { ...input, fields };
    }
    const old = this.#outdated.has(input.ref) && this.control(input.ref);
    if (!old) return input;
    const { controls } = yield* this.call('snapshot', { query: old.label });
    const twin = controls.find((at) => identityOf(at) === identityOf(old)) ?? controls[0];
    return { ...input, ref: twin?.ref ?? old.ref };
  }
}
