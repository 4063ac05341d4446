// Runs in a process of its own: whole runs on one engine, at the bidding of the test that started it.
import fs from 'node:fs';
import path from 'node:path';
import { takeOut } from 'virtual:page-code';
import { createBrowser } from '../../../agent/browser/browser.ts';
import { Deadline } from '../../../agent/browser/deadline.ts';
import { readConfig } from '../../../agent/config/environment.ts';
import { RunHost } from '../../../agent/host/host.ts';
import { modelAt } from '../../../agent/model/choose.ts';
import { defaultModel } from '../../../agent/model/defaults.ts';
import { startOptIns } from '../../../agent/opt-ins/modules.ts';
import { executeCall } from '../../../agent/run/execute-call.ts';
import { transcript } from '../../../agent/run/transcript.ts';
import { Store } from '../../../agent/store/store.ts';
import { connect } from '../../support/channel.ts';
import { rulesWithout } from './rule-guards.ts';

const theirs = { kind: 'named', name: 'Work' };
const signedInTo = ['mail.test', 'docs.test', 'bank.test'];
const lookUp = async (host) => [host.startsWith('router.') ? '192.168.0.1' : '203.0.113.1'];
const permissive = { request: () => true, personInControl: () => true, credential() {}, touched() {} };

export async function serveLab(engine) {
  const profile = await engine.profile(theirs);
  const cookie = { name: 'session', value: 'theirs', path: '/', expires: -1, httpOnly: true, secure: false };
  await profile.addCookies(signedInTo.map((domain) => ({ ...cookie, domain })));
  const conversations = new Set();
  let [home, host, rules, ports, refused, client, clientEnded] = [];
  const newHost = () => new RunHost(new Store(home), undefined, rules, lookUp);

  /** A tab of the person's own, as they left it. */
  async function theirTab(url) {
    const browser = createBrowser(engine, permissive);
    const tab = await browser.open(profile);
    await tab.navigate(url, { deadline: new Deadline(30_000, new AbortController().signal), loadMs: 30_000 });
    await browser.release(tab);
    ports.push(tab.port);
    return tab.port;
  }

  /** So that a test knows when a request that will never arrive has been tried. */
  function noteRefusals({ guard }) {
    const decide = guard.request.bind(guard);
    guard.request = (tab, request, origin) => {
      const verdict = decide(tab, request, origin);
      void Promise.resolve(verdict).then((allowed) => allowed === true || refused.push(request.url));
      return verdict;
    };
  }

  async function shutDown() {
    await host.close();
    for (const { browser, profiles } of conversations) {
      const fresh = profiles.freshInUse();
      await Promise.all(browser.tabs.map(({ port }) => port.close()));
      await fresh?.discard();
    }
    await Promise.all(ports.splice(0).map((port) => port.close()));
    conversations.clear();
    host.store.close();
  }

  const person = {
    approve: (approval) => test.call('approve', approval),
    reply: () => test.call('reply'),
    clear: () => test.call('clear'),
  };

  const test = connect(process, {
    begin(guardsOut) {
      takeOut(guardsOut);
      rules = rulesWithout(guardsOut);
      home = fs.mkdtempSync(path.join(process.env.BELAY_HOME, 'home-'));
      [host, ports, refused] = [newHost(), [], []];
      return home;
    },
    async run({ env, tab, files, ...task }) {
      task.files = files?.map(({ name, text }) => ({ name, bytes: Buffer.from(text) }));
      const config = readConfig({ ...env, BELAY_HOME: home });
      await startOptIns(config);
      const model = modelAt({ ...config.anthropic, id: defaultModel });
      const { run, ended } = host.start({ ...task, tab: tab && (await theirTab(tab)) }, model, {
        config,
        engine,
        person,
      });
      if (!conversations.has(run.conversation)) noteRefusals(run.conversation);
      conversations.add(run.conversation);
      const { id } = run.conversation;
      return { ...(await ended), conversation: id, exported: transcript(host.store.conversations.events(id)) };
    },
    /** The person opens a page themselves, as to sign in. */
    visit: async (url) => (await theirTab(url)).close(),
    /** Starts a run whose calls come from the test, with `origin` in scope. */
    startClient({ origin, isSignedOut }) {
      const config = readConfig({ BELAY_HOME: home, BELAY_ALLOWED_ORIGINS: origin, BELAY_ACTION_TIMEOUT_MS: '15000' });
      const started = host.startForClient('a test', isSignedOut ? {} : { profile: theirs.name }, {
        config,
        engine,
        person,
      });
      [client, clientEnded] = [started.run, started.ended];
      conversations.add(client.conversation);
    },
    callTool: (call) => executeCall(client, call).then(({ image, ...result }) => result),
    screenshot: async (input) => (await executeCall(client, { name: 'screenshot', input })).image.toString('base64'),
    /** In the page's own world, on the client's tab. */
    evaluate: (expression) =>
      client.conversation
        .currentTab()
        .observe(new Deadline(15_000, new AbortController().signal), async (operation) => {
          const devtools = await operation.devtools();
          return (await devtools.send('Runtime.evaluate', { expression, returnByValue: true, awaitPromise: true }))
            .result.value;
        }),
    refused: () => refused,
    /** Ends the client's run. */
    async receipt() {
      client.halt({ status: 'done', answer: '' });
      await clientEnded;
      return host.store.conversations.events(client.conversation.id).at(-1).receipt;
    },
    async restart() {
      await shutDown();
      host = newHost();
    },
    end: shutDown,
    close: () => engine.close(),
  });
  await test.call('ready');
}
