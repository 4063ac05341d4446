import { quote } from '../../agent/base/text.ts';
import { type RoutineView, wordSchedule } from '../../agent/contract/routines.ts';
import { askToConfirm } from '../window/dialogs.ts';

const mostSteps = 10;

/** The only way in the app to give a routine an allowance. Code writes all of the text; the model writes none. */
export function askToAllowRoutine(view: RoutineView, signal: AbortSignal): Promise<boolean> {
  const { name, allowed, terms, profile, schedule, steps, parameters } = view;
  const detail = [
    ...allowed.map((allowance) => `• ${terms[allowance]}`),
    '',
    profile ? `Uses your sign-ins in the profile ${quote(profile)}` : 'Uses none of your sign-ins',
    `Schedule: ${schedule ? `${wordSchedule(schedule)}, also when you are away` : 'Only when you start it'}`,
    ...parameters.map(({ name, value }) => `{${name}} stands for ${quote(value)}, unless you give another value`),
    '',
    'Its steps:',
    ...steps.slice(0, mostSteps).map(({ words }, index) => `${index + 1}. ${words}`),
    ...(steps.length > mostSteps ? [`and ${steps.length - mostSteps} more steps`] : []),
    '',
    'Paying, sending and deleting still ask, every time.',
  ];
  return askToConfirm({
    type: 'warning',
    title: 'Belay: allow a routine',
    message: `Let the routine ${quote(name)} do this without asking?`,
    detail: detail.join('\n'),
    buttons: ['&Cancel', '&Allow'],
    signal,
  });
}
