import { Check, CircleAlert } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { Download } from '../../agent/contract/calls/page.ts';
import { useDownloads } from '../state/pages.ts';
import { useTabs } from '../state/tabs.ts';

const shownMs = 6000;

/** Tells for a moment of the download that has just ended. It stays within the toolbar, so that the page stays usable. */
export function DownloadBubble({ onClick }: { onClick(): void }) {
  const [ended, setEnded] = useState<Download>();
  useEffect(
    () =>
      useDownloads.subscribe(({ downloads }, before) => {
        if (useTabs.getState().isBehind) return;
        const earlier = new Map(before.downloads.map(({ id, status }) => [id, status]));
        const hasJustEnded = ({ id, status, byAgent, startedAt }: Download): boolean =>
          ['done', 'failed'].includes(status) &&
          status !== earlier.get(id) &&
          !byAgent &&
          startedAt >= performance.timeOrigin;
        setEnded((shown) => downloads.find(hasJustEnded) ?? shown);
      }),
    [],
  );
  useEffect(() => {
    const timer = ended && setTimeout(() => setEnded(undefined), shownMs);
    return () => clearTimeout(timer);
  }, [ended]);
  return (
    <span className="download-bubble" aria-live="polite">
      {ended && (
        <button type="button" className="chip" data-status={ended.status} onClick={onClick}>
          {ended.status === 'done' ? <Check /> : <CircleAlert />}
          <span>{`${ended.status === 'done' ? 'Downloaded' : 'Could not download'} ${ended.name}`}</span>
        </button>
      )}
    </span>
  );
}
