import { Eye } from 'lucide-react';
import { useDraft } from '../state/draft.ts';

export function LookOnlySwitch() {
  const isOn = useDraft(({ lookOnly }) => !!lookOnly);
  return (
    <button
      type="button"
      role="switch"
      aria-checked={isOn}
      className={isOn ? 'chip look-only' : 'chip offer'}
      title="A look-only task reads and browses. It can change nothing, and never asks to."
      onClick={() => useDraft.setState({ lookOnly: !isOn || undefined })}
    >
      <Eye /> <span>Look only</span>
    </button>
  );
}
