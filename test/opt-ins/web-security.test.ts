import { expect } from 'vitest';
import { applyChange } from '../../agent/config/changes.ts';
import { readConfig } from '../../agent/config/environment.ts';
import { defaultUserSettings } from '../../agent/config/user-settings.ts';
import { newPrivateProfile } from '../../agent/contract/profiles.ts';
import { SameOriginSwitch } from '../../electron/tabs/same-origin.ts';
import { eventually } from '../support/app.ts';
import { createCommand } from '../support/command.ts';
import { test } from '../support/panel.ts';
import { say, script } from '../support/script.ts';

const loose = { BELAY_DISABLE_WEB_SECURITY: '1' };

/** Has `open` load a page that tries to read another site, and gives what the page then told its own. */
async function crossRead(site, open) {
  const heard = Promise.withResolvers();
  const other = site.page((_request, response) => void response.end('read'), { host: 'other.localhost' });
  const report = site.page(({ body }) => heard.resolve(body) ?? 'Thanks');
  await open(
    site.page(`<script>fetch('${other}').then((answer) => answer.text(), () => 'refused')
      .then((body) => fetch('${report}', { method: 'POST', body }))</script>`),
  );
  return heard.promise;
}

test('only the environment can turn it on, and only with 1', () => {
  expect(() => readConfig({ BELAY_DISABLE_WEB_SECURITY: 'yes' })).toThrow('must be 1 or 0');
  expect(() => applyChange(readConfig({}), defaultUserSettings, { kind: 'sameOriginOff', on: true })).toThrow(
    'decides this',
  );
});

test('a private window keeps the policy', () => {
  const policy = new SameOriginSwitch();
  policy.isOff = true;
  expect([{ kind: 'fresh', id: 'task' }, newPrivateProfile()].map((profile) => policy.isOffIn(profile))).toEqual([
    true,
    false,
  ]);
});

test('headless, only a fresh profile reads across origins, with two warnings', async ({ site, model }) => {
  const belay = createCommand({ ...model.env, ...loose });
  const attempt = async (...flags) => {
    let stderr = '';
    const outcome = await crossRead(site, async (url) => {
      const before = site.posts.length;
      model.play(script(() => eventually(() => site.posts.length > before && say('Done'))));
      ({ stderr } = await belay.run(['run', 'Look', '--headless', '--url', url, ...flags]));
    });
    return [outcome, stderr.match(/BELAY_DISABLE_WEB_SECURITY/g).length];
  };
  try {
    expect([await attempt(), await attempt('--profile', 'Work')]).toEqual([
      ['read', 2],
      ['refused', 1],
    ]);
  } finally {
    await belay.close();
  }
});

test('in the app it shows, spares named profiles, and ends in Settings, whatever a command says', async ({
  open,
  site,
  model,
}) => {
  const app = await open(undefined, { ...model.env, ...loose });
  const belay = createCommand({ ...model.env, ...loose, BELAY_HOME: app.home });
  const inFresh = () => crossRead(site, (url) => belay.run(['run', 'Look', '--url', url]));
  model.play(script());
  try {
    expect(await inFresh()).toBe('read');
    expect(await app.events('notice')).toMatchObject([{ text: expect.stringContaining('no same-origin policy') }]);
    expect(await crossRead(site, (address) => app.call('story.open', { address, profile: 'named-personal' }))).toBe(
      'refused',
    );
    await app.button('Web security off').click();
    await app.window.getByRole('switch', { name: 'Let sites read each other in signed-out tabs' }).click();
    await app.button('Web security off').waitFor({ state: 'detached' });
    expect((await app.call('tabs.state')).tabs.filter(({ profile }) => profile.kind === 'fresh')).toEqual([]);
    expect(await inFresh()).toBe('refused');
  } finally {
    await belay.close();
  }
});
