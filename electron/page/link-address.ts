import { screen } from 'electron';
import { clip, plain } from '../../agent/base/text.ts';
import { withoutCredentials } from '../../agent/contract/addresses.ts';
import type { Tab } from '../tabs/tab.ts';
import type { Tabs } from '../tabs/tabs.ts';
import { html, PageLabel, shortHost } from './label.ts';

/** The pointer must rest this long, so that crossing a list of links costs nothing. */
const restMs = 250;
/** The label has a process of its own, which ends when it has not been needed for this long. */
const idleMs = 20_000;
const [height, letterWidth, padding] = [24, 7.3, 20];

const style = `body { margin: 0; overflow: hidden }
  p { box-sizing: border-box; height: ${height}px; margin: 0; padding: 0 8px; overflow: hidden; border: 1px solid GrayText; border-radius: 6px;
    background: Canvas; font: 12px/22px monospace; text-overflow: ellipsis; white-space: nowrap }`;

/** Without a user name, which can be dressed up as a host. */
function shownAddress(address: string): string {
  const { host = '' } = URL.parse(address) ?? {};
  return clip(
    plain(withoutCredentials(address)).replace(host, () => shortHost(host)),
    300,
  );
}

/** Shows where the link under the pointer leads, in a lower corner of the page. */
export function showLinkAddresses(tabs: Tabs): void {
  let label: PageLabel | undefined;
  let timer: NodeJS.Timeout | undefined;

  function hide(): void {
    clearTimeout(timer);
    label?.hide();
    timer = setTimeout(() => {
      label?.close();
      label = undefined;
    }, idleMs);
  }

  function show(tab: Tab, address: string): void {
    const window = tabs.strips.find(({ active }) => active === tab)?.views.window;
    if (!window || window.isDestroyed()) return;
    const [text, page, corner] = [shownAddress(address), tab.view.getBounds(), window.getContentBounds()];
    const pointer = screen.getCursorScreenPoint();
    // It would take the clicks that are meant for the link.
    const isInTheWay = pointer.y - corner.y > page.y + page.height - 2 * height;
    const width = Math.min(page.width, Math.ceil(text.length * letterWidth) + padding);
    label ??= new PageLabel();
    label.show(window, html`<style>${style}</style><p>${text}`, {
      x: page.x,
      y: isInTheWay ? page.y : page.y + page.height - height,
      width,
      height,
    });
  }

  tabs.on('changed', (changedTabs) => changedTabs || hide());
  tabs.on('added', (tab) => {
    tab.contents.on('did-navigate', () => tab === tabs.active && hide());
    tab.contents.on('update-target-url', (_event, address) => {
      // The agent's pointer is not the person's.
      if (tab.activity === 'driving') return;
      hide();
      if (!address) return;
      clearTimeout(timer);
      timer = setTimeout(() => show(tab, address), restMs);
    });
  });
}
