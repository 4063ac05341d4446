import { type KeyboardEvent, type PointerEvent, useSyncExternalStore } from 'react';
import { useLayout } from '../state/layout.ts';

const narrowest = 320;
const roomForPages = 400;
const keySteps: Record<string, number> = { ArrowLeft: 16, ArrowRight: -16, Home: -Infinity, End: Infinity };

function onResize(listener: () => void): () => void {
  window.addEventListener('resize', listener);
  return () => window.removeEventListener('resize', listener);
}

/** The remembered width, as far as the window has room for it. */
export function usePanelWidth() {
  const widest = Math.max(narrowest, useSyncExternalStore(onResize, () => window.innerWidth) - roomForPages);
  const fit = (width: number) => Math.round(Math.min(widest, Math.max(narrowest, width)));
  const width = fit(useLayout((layout) => layout.panelWidth));
  return { width, widest, resize: (wanted: number) => useLayout.setState({ panelWidth: fit(wanted) }) };
}

export function Splitter() {
  const { width, widest, resize } = usePanelWidth();
  const onPointerMove = ({ currentTarget, pointerId, clientX }: PointerEvent) => {
    if (currentTarget.hasPointerCapture(pointerId)) resize(window.innerWidth - clientX);
  };
  const onKeyDown = ({ key }: KeyboardEvent) => {
    const step = keySteps[key];
    if (step) resize(width + step);
  };
  return (
    <hr
      className="splitter"
      tabIndex={0}
      aria-label="Panel width"
      aria-orientation="vertical"
      aria-valuenow={width}
      aria-valuemin={narrowest}
      aria-valuemax={widest}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={onPointerMove}
      onKeyDown={onKeyDown}
    />
  );
}
