import { CircleAlert, X } from 'lucide-react';
import { IconButton } from '../parts/icon-button.tsx';
import { useProblem } from '../state/bridge.ts';

export function ProblemBar() {
  const { text } = useProblem();
  if (!text) return null;
  return (
    <div className="problem-bar">
      <CircleAlert />
      <p role="alert">{text}</p>
      <IconButton icon={X} label="Dismiss" onClick={() => useProblem.setState({ text: undefined })} />
    </div>
  );
}
