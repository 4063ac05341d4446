import type { PageBlocker } from '../contract/controls.ts';
import type { ControlScan } from './control-scan.ts';
import { credentialKindsOf, pageCredentials } from './fields.ts';
import { keptQuery } from './kept-queries.ts';
import { attributeOf } from './tree.ts';
import { isVisible } from './visibility.ts';

const challenges = /captcha|challenges\.cloudflare\.com|turnstile|arkoselabs|geetest/i;
const widgets =
  '.g-recaptcha, .h-captcha, .cf-turnstile, .frc-captcha, .geetest_holder, #px-captcha, altcha-widget, img[src*=captcha i]';

function isCaptcha(element: Element): boolean {
  const signs = ['src', 'title', 'name', 'id'].map((name) => attributeOf(element, name) ?? '').join(' ');
  // The invisible kind shows only a badge, and asks nothing of the person.
  return challenges.test(signs) && !signs.includes('size=invisible');
}

function wantsHttpSignIn(): boolean {
  const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return window === top && [401, 407].includes(load?.responseStatus ?? 0);
}

export function blockersOf({ found }: ControlScan): PageBlocker[] {
  const kinds = new Set(credentialKindsOf(pageCredentials()));
  const captcha =
    found.some(({ element, kind }) => (kind === 'frame' || kind === 'textbox') && isCaptcha(element)) ||
    keptQuery(document, widgets).some((at) => !at.matches('button, input, [data-size=invisible]') && isVisible(at));
  const blockers: (PageBlocker | false)[] = [
    (kinds.has('password') || wantsHttpSignIn()) && 'sign-in',
    captcha && 'captcha',
    (kinds.has('card number') || kinds.has('security code')) && 'card form',
    kinds.has('one-time code') && 'one-time code',
  ];
  return blockers.filter((blocker) => blocker !== false);
}
