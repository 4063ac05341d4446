import { Download } from 'lucide-react';
import { useRef, useState } from 'react';
import { useDownloads } from '../state/pages.ts';
import { openSheet } from '../state/tabs.ts';
import { Button, IconButton } from '../ui/buttons.tsx';
import { Popup } from '../ui/popup.ts';
import { useOverlay } from '../ui/use-overlay.ts';
import { DownloadBubble } from './download-bubble.tsx';
import { DownloadRow, isUnderWay } from './download-row.tsx';

/** Shows once something has been downloaded since the window opened. */
export function DownloadsButton() {
  const recent = useDownloads().downloads.filter(({ startedAt }) => startedAt >= performance.timeOrigin);
  const [isWanted, setWanted] = useState(false);
  const trigger = useRef<HTMLButtonElement>(null);
  const isOpen = isWanted && recent.length > 0;
  if (isWanted && !isOpen) setWanted(false);
  useOverlay(isOpen);
  const underWay = recent.filter(isUnderWay);
  const sum = (part: 'received' | 'total'): number => underWay.reduce((bytes, download) => bytes + download[part], 0);
  const showAll = (): void => {
    setWanted(false);
    openSheet('downloads');
  };
  return (
    <>
      <DownloadBubble onClick={() => setWanted(true)} />
      {recent.length > 0 && (
        <IconButton
          ref={trigger}
          icon={Download}
          className="icon-button downloads-button"
          label={underWay.length > 0 ? `Downloads: ${underWay.length} under way` : 'Downloads'}
          aria-expanded={isOpen}
          onClick={() => setWanted(true)}
        >
          {underWay.length > 0 && (
            <progress
              aria-hidden
              max={sum('total') || 1}
              value={underWay.every(({ total }) => total) ? sum('received') : undefined}
            />
          )}
        </IconButton>
      )}
      {isOpen && (
        <Popup
          label="Recent downloads"
          className="floating recent-downloads"
          placement="bottom end"
          triggerRef={trigger}
          onClose={() => setWanted(false)}
        >
          <ul className="stack">
            {recent.slice(0, 5).map((download) => (
              <DownloadRow key={download.id} download={download} />
            ))}
          </ul>
          <Button onClick={showAll}>All downloads</Button>
        </Popup>
      )}
    </>
  );
}
