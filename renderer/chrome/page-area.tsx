import { Unplug } from 'lucide-react';
import { Logo } from '../parts/labels.tsx';
import { isMac, request } from '../state/bridge.ts';
import { focusAddress, focusMessage } from '../state/layout.ts';
import { activeTab, useTabs } from '../state/tabs.ts';

/** Pages are native views, which the main process lays over this element. */
function placePages(area: HTMLDivElement): () => void {
  const observer = new ResizeObserver(() => {
    const { x, y, width, height } = area.getBoundingClientRect();
    void request('tabs.place', { x, y, width, height });
  });
  observer.observe(area);
  return () => observer.disconnect();
}

function NewTabPage() {
  const modifier = isMac ? '⌘' : 'Ctrl+';
  return (
    <div className="blank-page">
      <Logo />
      <h1>Where to?</h1>
      <div className="shortcuts">
        <button type="button" className="row" onClick={focusAddress}>
          <span>Search or open a site</span> <kbd>{modifier}L</kbd>
        </button>
        <button type="button" className="row" onClick={focusMessage}>
          <span>Give Belay a task</span> <kbd>{modifier}E</kbd>
        </button>
      </div>
    </div>
  );
}

export function PageArea() {
  const tab = useTabs(activeTab);
  return (
    <div className="page-area" ref={placePages}>
      {tab?.error ? (
        <div className="blank-page">
          <Unplug className="blank-icon" />
          <h1>{tab.error.title}</h1>
          <p>{tab.error.advice}</p>
          <button type="button" className="button" onClick={() => request('tabs.reload', { tab: tab.id })}>
            Load it again
          </button>
        </div>
      ) : (
        !tab?.url && <NewTabPage />
      )}
    </div>
  );
}
