import { X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';
import type { Certificate } from 'electron';
import { profileKey, sameProfile } from '../../agent/contract/profiles.ts';
import { hostLabel } from '../base/addresses.ts';
import type { Tab } from '../tabs/tab.ts';
import type { Tabs } from '../tabs/tabs.ts';
import { askToConfirm } from '../window/dialogs.ts';
import { demandsHttps } from './hsts.ts';
import type { PageStates } from './states.ts';

/** Faults that an honest but neglected server has. There is no way past any other, such as a revoked certificate. */
const overridable = /CERT_(AUTHORITY_INVALID|DATE_INVALID|COMMON_NAME_INVALID)$/;

const day = (seconds: number): string => new Date(seconds * 1000).toLocaleDateString('en', { dateStyle: 'long' });

/** Chromium names only the gravest fault, so the others are read from the certificate. */
function faultsOf(url: string, code: string, { data, validStart, validExpiry }: Certificate): string[] {
  if (!overridable.test(code))
    return [code.endsWith('REVOKED') ? 'Its certificate has been revoked.' : `Its certificate is unusable (${code}).`];
  const host = new URL(url).hostname.replace(/^\[|\]$/g, '');
  const now = Date.now() / 1000;
  let [isSelfSigned, fitsName] = [false, !code.includes('COMMON_NAME')];
  try {
    const parsed = new X509Certificate(data);
    isSelfSigned = parsed.issuer === parsed.subject;
    fitsName &&= Boolean(isIP(host) ? parsed.checkIP(host) : parsed.checkHost(host));
  } catch {
    // The fault that Chromium named is still reported.
  }
  const signer = isSelfSigned ? 'is self-signed, so nobody vouches for it' : 'comes from an issuer that is not trusted';
  return [
    code.includes('AUTHORITY') && `Its certificate ${signer}.`,
    !fitsName && `Its certificate is for another name than ${host}.`,
    validExpiry < now && `Its certificate expired on ${day(validExpiry)}.`,
    validStart > now && `Its certificate is not valid until ${day(validStart)}. Check this computer’s clock.`,
  ].filter((fault) => fault !== false);
}

export type CertificateExceptions = ReturnType<typeof createCertificateExceptions>;

/** Bad certificates that the person accepted. Each lasts until they quit, and is off while the agent is in its profile. */
export function createCertificateExceptions(tabs: Tabs, states: PageStates) {
  const exceptions = new Map<string, Set<string>>();
  const refused = new WeakMap<Tab, { url: string; exception: string }>();
  // A profile's tabs share their connections, so an exception for one would be an exception for all.
  const agentIsInProfile = ({ profile }: Tab): boolean =>
    tabs.awake.some((tab) => tab.guard && sameProfile(tab.profile, profile));

  tabs.on('added', (tab) => {
    const { contents } = tab;
    contents.on('certificate-error', async (event, url, code, certificate, trust, isMainFrame) => {
      event.preventDefault();
      const exception = `${hostLabel(url)} ${certificate.fingerprint}`;
      const isOverridable = overridable.test(code);
      // While the agent is in the profile nothing is trusted, and its guard would refuse the check.
      const isStrict =
        isOverridable && !agentIsInProfile(tab) && (await demandsHttps(contents.session, url).catch(() => true));
      const isFinal = !isOverridable || isStrict;
      const isTrusted = !isFinal && !agentIsInProfile(tab) && !!exceptions.get(profileKey(tab.profile))?.has(exception);
      trust(isTrusted);
      if (isTrusted || !isMainFrame || tab.closed) return;
      if (!isFinal) refused.set(tab, { url, exception });
      const faults = faultsOf(url, code, certificate);
      if (isStrict) faults.push('This site allows only secure connections, so you cannot skip this warning.');
      states.set(tab, { certificate: { faults, isFinal } });
    });
    contents.on('did-start-navigation', ({ isMainFrame }) => {
      if (!isMainFrame) return;
      refused.delete(tab);
      states.set(tab, { certificate: undefined });
    });
    let wasGuarded = false;
    tab.on('changed', () => {
      // Chromium would reuse an open connection without checking its certificate again.
      if (tab.guard && !wasGuarded && exceptions.has(profileKey(tab.profile)))
        void contents.session.closeAllConnections();
      wasGuarded = tab.guard !== undefined;
    });
  });

  return {
    forgetProfile: (key: string) => exceptions.get(key)?.clear(),
    async askToProceed(tab: Tab): Promise<void> {
      const refusal = refused.get(tab);
      if (!refusal) throw new Error('This page has no certificate that you could accept.');
      if (agentIsInProfile(tab))
        throw new Error(
          'You cannot skip this warning while the agent has a tab in the same profile. Close that tab first.',
        );
      const host = hostLabel(refusal.url);
      const agreed = await askToConfirm({
        title: `${host} is not private`,
        message: `Open ${host} anyway?`,
        detail: `${states.of(tab).certificate?.faults.join(' ')}\n\nSomeone may be posing as the site to read what you send. Belay remembers your answer until you quit. The agent still cannot open the site.`,
        buttons: ['&Cancel', '&Open anyway'],
        signal: tab.closeSignal,
      });
      if (!agreed || agentIsInProfile(tab)) return;
      exceptions.getOrInsert(profileKey(tab.profile), new Set()).add(refusal.exception);
      if (refused.get(tab) === refusal) tab.reload();
    },
  };
}
