// Tells the app which form the person is at and what they sent with it, and fills it when the app says so.
// The page can reach none of this: it runs in the preload's own world.
import { ipcRenderer } from 'electron';
import type { AutofillRequest, PageAutofill, PageAutofillEvents } from '../../agent/contract/autofill.ts';
import { loadPageCode } from './page-code.ts';

declare const belayPage: { autofill: PageAutofill & PageAutofillEvents };

let hasInput = false;
let nextReport = 0;

function page(): typeof belayPage.autofill {
  loadPageCode();
  return belayPage.autofill;
}

/** Off the path of the person's click or key. */
function reportFormSoon(): void {
  cancelIdleCallback(nextReport);
  nextReport = requestIdleCallback(() => ipcRenderer.send('belay:form', page().form()), { timeout: 200 });
}

function reportSent(by: EventTarget | undefined): void {
  if (!hasInput || !(by instanceof Element)) return;
  const sent = page().sent();
  if (sent) ipcRenderer.send('belay:login-sent', sent);
  // A form that a script sends by itself is not the person's doing.
  const address = navigator.userActivation.isActive && page().sentAddress(by);
  if (address) ipcRenderer.send('belay:address-sent', address);
}

function onField(type: string, listener: (field: Element) => void): void {
  const heard = (event: Event): void => {
    const [field] = event.composedPath();
    if (event.isTrusted && field instanceof Element && field.matches('input, select, textarea')) listener(field);
  };
  addEventListener(type, heard, true);
}

const isButton = (target: EventTarget): boolean =>
  target instanceof Element && target.matches('button, a, [role=button], [type=submit], [type=button], [type=image]');

if (origin.startsWith('http')) {
  onField('focusin', (field) => {
    page().focused(field);
    reportFormSoon();
  });
  onField('input', (field) => {
    // A script's `execCommand` is trusted too, but gives a page no activation.
    if (!navigator.userActivation.isActive) return;
    hasInput = true;
    page().typed(field);
  });
  // Many sign-ins send no form, and have only a button or a key.
  addEventListener('submit', (event) => reportSent(event.composedPath()[0]), true);
  addEventListener('click', (event) => event.isTrusted && reportSent(event.composedPath().find(isButton)), true);
  addEventListener(
    'keydown',
    (event) => event.isTrusted && event.key === 'Enter' && reportSent(event.composedPath()[0]),
    true,
  );
  // A page without a password field costs this one query.
  addEventListener('DOMContentLoaded', ({ isTrusted }) => {
    if (isTrusted && Document.prototype.querySelector.call(document, 'input[type=password]')?.checkVisibility())
      reportFormSoon();
  });
}

ipcRenderer.on('belay:autofill', (_event, { name, input, origin: expected, replyTo }: AutofillRequest) => {
  // The frame may have gone to another site since the app looked.
  if (origin !== expected) return ipcRenderer.send(replyTo, undefined);
  hasInput ||= name.startsWith('fill');
  ipcRenderer.send(replyTo, page()[name](input as never));
});
