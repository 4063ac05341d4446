import { CircleArrowUp, ClockAlert } from 'lucide-react';
import { useUpdates } from '../state/updates.ts';
import { IconButton } from '../ui/buttons.tsx';
import { openSettings } from './navigation.ts';

/** Shown in the toolbar while an update is ready, or the build is old. */
export function UpdateNotice() {
  const { value: updates } = useUpdates();
  const isReady = updates?.progress.step === 'ready';
  if (!isReady && !updates?.isOld) return null;
  return (
    <IconButton
      icon={isReady ? CircleArrowUp : ClockAlert}
      label={isReady ? 'An update is ready' : 'This build is more than two months old'}
      className="icon-button update-notice"
      onClick={() => openSettings('Updates')}
    />
  );
}
