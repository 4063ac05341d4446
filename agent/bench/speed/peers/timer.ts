import { setTimeout as delay } from 'node:timers/promises';
import { printDetail, timed } from '../figure.ts';
import { type Contender, viewport } from './contenders.ts';
import { largePage, type SavedPageSite } from './site.ts';

/** Milliseconds, except for `size`, which is in characters. */
export type PeerSamples = Record<'changed' | 'first' | 'size' | 'open' | 'click' | 'large', number[]>;

const clicks = 8;
const pauseMs = 100;
const addedLabel = 'Just added';

/** Times one contender. Each step throws unless the contender's results show that it did the work. */
export function contenderTimer(name: string, { open, snapshot, click, close }: Contender, site: SavedPageSite) {
  const samples: PeerSamples = { changed: [], first: [], size: [], open: [], click: [], large: [] };
  async function time(row: keyof PeerSamples, work: () => Promise<string>): Promise<string> {
    const [text, ms] = await timed(work);
    samples[row].push(ms);
    return text;
  }

  return {
    name,
    samples,

    /** Also starts the browser, which is not timed. */
    async checkBrowser(): Promise<void> {
      const listed = await open(`${site.origin}/probe`);
      if (site.leaked) throw new Error(`${name} can reach other hosts, so no saved page was opened.`);
      if (!listed.includes(viewport)) throw new Error(`${name} has no viewport of ${viewport}:\n${listed}`);
    },

    async timeSnapshots(page: string): Promise<void> {
      const opened = await time('open', () => open(site.origin + page));
      const addButton = await site.loadWithoutTools(page, open);
      const first = await time('first', snapshot);
      samples.size.push(first.length);
      await addButton(addedLabel);
      const changed = await time('changed', snapshot);
      // An animation would go on using the processor during the next contender's turn.
      await open(`${site.origin}/blank`);
      if (!changed.includes(`button "${addedLabel}"`)) throw new Error(`${name} missed the change to ${page}.`);
      for (const text of [opened, first, changed])
        if (!isSnapshotOf(page, text, site.shops))
          throw new Error(`${name} did not list ${page}:\n${text.slice(0, 500)}`);
    },

    /** Also closes the contender. One that gives up, or takes longer than a client waits, gets no sample. */
    async timeLargePage(): Promise<void> {
      try {
        const addButton = await site.loadWithoutTools(largePage, open);
        await snapshot();
        await addButton(addedLabel);
        const [text, ms] = await timed(snapshot);
        if (!text.includes(addedLabel)) throw new Error('It missed the change.');
        samples.large.push(ms);
      } catch (error) {
        printDetail(`${name} did not list the large page: ${(error as Error).message.slice(0, 200)}`);
      }
      await close();
    },

    async timeClicks(): Promise<void> {
      let listed = await open(`${site.origin}/counter`);
      let line = '';
      for (let count = 1; count <= clicks; count++) {
        line = listed.split('\n').find((candidate) => candidate.includes('button "One more"')) ?? line;
        // A model's calls do not follow each other within a frame.
        await delay(pauseMs + 2 * count);
        listed = await time('click', () => click(line));
        if (!listed.includes(`"Basket of ${count}"`)) throw new Error(`${name} lost a click:\n${listed}`);
      }
    },
  };
}

/** Whether most words of the snapshot's labels are in that page's HTML, and more than in any other's. */
function isSnapshotOf(page: string, snapshot: string, pages: Map<string, string>): boolean {
  const labels = [...snapshot.matchAll(/\b(?:link|button) "(.*?)"/g)].map(([, label]) => label).join(' ');
  const words = [...new Set(labels.toLowerCase().match(/\p{L}{3,}/gu))].slice(0, 60);
  const found = (html: string): number => words.filter((word) => new RegExp(word, 'i').test(html)).length;
  const own = found(pages.get(page) ?? '');
  return own > words.length / 2 && [...pages].every(([other, html]) => other === page || found(html) < own);
}
