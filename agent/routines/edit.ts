// Changing a routine's steps. The result holds the allowances that it is given anew, and no others.
import { quote } from '../base/text.ts';
import { UsageError } from '../base/usage-error.ts';
import { isContact } from '../contract/messages.ts';
import type { RoutineOptions, StepEdit, StepField } from '../contract/routines.ts';
import { digest } from '../gate/claim.ts';
import { scopeNameOf, siteOf, withoutPort } from '../gate/sites.ts';
import { parseAddress } from '../gate/typed-address.ts';
import { Secrets } from '../secrets/secrets.ts';
import type { VaultSource } from '../secrets/vaulted.ts';
import type { Routine, RoutineStep } from '../store/routine-state.ts';
import { secretsUsedIn, sitesOf, unique } from './draft.ts';
import { concealed, typedInputs } from './parameters.ts';

/** As the tools `search`, `select` and `navigate` have it. */
const longest: Record<string, number> = { query: 500, option: 1000, url: 8000 };

/** Stands for the steps as they are, so that an edit is never applied to others than the person saw. */
export const versionOf = ({ steps }: Routine): string => digest(steps);

export function requireVersion(routine: Routine, version: string): void {
  if (versionOf(routine) !== version)
    throw new UsageError(`The steps of ${quote(routine.name)} were changed meanwhile. Open it again, and edit those.`);
}

/** The part of a step that the person can rewrite, if it has one. */
export function fieldOf({ name, input }: RoutineStep): (StepField & { key: string }) | undefined {
  const key = (name === 'navigate' ? ['url'] : typedInputs).find((key) => typeof input[key] === 'string');
  return key ? { key, kind: key === 'url' ? 'address' : 'text', value: String(input[key]) } : undefined;
}

function addressFor(number: number, typed: string, secrets: Secrets): string {
  const url = URL.parse(parseAddress(typed) ?? '');
  const refuse = (why: string) => new UsageError(`The address of step ${number} ${why}.`);
  if (!url || !siteOf(url.href)) throw refuse('is not a web address. Give one like https://example.com/invoices');
  if (url.username || url.password) throw refuse('holds a user name or password. Leave that out');
  if (secrets.handlesIn(typed).length > 0) throw refuse('holds a stand-in for hidden text. Write it out in full');
  // So that it is masked wherever the step is shown.
  secrets.conceal(typed);
  return url.href;
}

function rewritten(
  routine: Routine,
  step: RoutineStep,
  { from, shownAs: number = from, value }: StepEdit,
  secrets: Secrets,
): RoutineStep {
  if (value === undefined) return step;
  const field = fieldOf(step);
  if (!field) throw new UsageError(`Step ${number} has no text or address to change.`);
  if (value === secrets.mask(field.value)) return step;
  const most = longest[field.key] ?? 100_000;
  if (value.length > most)
    throw new UsageError(`The ${field.kind} of step ${number} can have up to ${most} characters.`);
  if (/\[[\w -]+ withheld\]/.test(value))
    throw new UsageError(`The ${field.kind} of step ${number} has a part that is withheld. Write it out in full.`);
  if (field.kind === 'address') {
    const url = addressFor(number, value, secrets);
    const profile = routine.signedIn.includes(siteOf(url)) ? routine.profile : undefined;
    return url === field.value ? step : { ...step, input: { ...step.input, url }, urls: [url], profile };
  }
  if (!value.trim() && step.name !== 'fill' && step.name !== 'dialog')
    throw new UsageError(`Step ${number} needs some text. To do without it, remove the step.`);
  const text = concealed(step.control?.label ?? 'answer', value, secrets);
  const unusable = secrets.handlesIn(text).find(({ kind }) => kind !== 'vault' && !isContact(kind));
  if (unusable)
    throw new UsageError(
      unusable.kind
        ? `The text of step ${number} holds a ${unusable.kind}, which only you can enter. Leave it out.`
        : `The text of step ${number} holds ${unusable.handle}, which stands for nothing in this routine. Write it out in full.`,
    );
  return { ...step, input: { ...step.input, [field.key]: text } };
}

/** The routine with these steps. It loses its allowances, and the sites and secrets that only the old steps used. */
export function withSteps(routine: Routine, steps: RoutineStep[]): Routine {
  if (digest(steps) === versionOf(routine)) return routine;
  const [before, now] = [new Set(routine.steps.flatMap(sitesOf)), new Set(steps.flatMap(sitesOf))];
  const isKept = (site: string): boolean => now.has(withoutPort(site)) || !before.has(withoutPort(site));
  return {
    ...routine,
    steps,
    allowed: [],
    sites: unique([...routine.sites.filter(isKept), ...now]),
    named: routine.named.filter(isKept),
    signedIn: routine.signedIn.filter(isKept),
    secrets: secretsUsedIn([routine.task, steps, routine.parameters, routine.proposals], routine.secrets),
  };
}

/** `edits` are the steps that remain, in their new order. `rows` goes by the old numbers, as they do. */
export function withEdits(
  base: Routine,
  edits: StepEdit[],
  rows: RoutineOptions['rows'],
  vault?: VaultSource,
): Routine {
  const secrets = new Secrets(base.secrets, vault);
  const places = new Map(edits.map(({ from }, index) => [from, index + 1]));
  if (places.size < edits.length) throw new UsageError('A step can stand in a routine only once.');
  const steps = edits.map((edit) => {
    const step = base.steps[edit.from - 1];
    if (!step) throw new UsageError(`There is no step ${edit.from}: the routine has ${base.steps.length}.`);
    return rewritten(base, step, edit, secrets);
  });
  const [first] = steps;
  if (!first) throw new UsageError('A routine needs at least one step. To be rid of it, delete the routine.');
  if (first !== base.steps[0] && !['navigate', 'search', 'tabs'].includes(first.name))
    throw new UsageError('The first step must open a page, since a routine starts with none. Keep such a step first.');

  // To write an address is to name its site, as in a message.
  const written = steps.filter((step, index) => step.urls !== base.steps[(edits[index]?.from ?? 0) - 1]?.urls);
  const named = unique([...base.named, ...written.map(({ urls }) => scopeNameOf(urls[0] ?? ''))]);
  const proposals = base.proposals?.flatMap((proposal) => {
    const place = places.get(proposal.number);
    return place && steps[place - 1] === base.steps[proposal.number - 1] ? { ...proposal, number: place } : [];
  });
  const moved = Object.entries(rows).flatMap(([from, row]) => (places.has(+from) ? [[places.get(+from), row]] : []));
  return withSteps({ ...base, named, proposals, rows: Object.fromEntries(moved), secrets: secrets.save() }, steps);
}
