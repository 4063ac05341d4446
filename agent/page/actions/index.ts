import type { PageActions } from '../../contract/page-actions.ts';
import { copyDocument } from '../document-copy.ts';
import { aim, frameBox, hasPointer, isHitAt, mustBeHitAt, tryAim, uncoveredPoints } from './aim.ts';
import { canvasBox, firstMiss, mustOwnPresses } from './canvas.ts';
import { isChecked, isPicked, isShown, options, pick, scrollOptions } from './choices.ts';
import { hasStorage, quiet, ready, restorableState, startedDownload } from './document-state.ts';
import { afterDrag, planDrag, spotIn } from './dragging.ts';
import { editorTexts, exactText, focusAtEnd, readControl, selectText } from './editing.ts';
import { field, fireChange, leaveField, paste, setValue } from './fields.ts';
import { focus, focusedControl } from './focus.ts';
import { guard, hasSeenInput, unguard } from './guard.ts';
import { hold } from './held.ts';
import { isPartlyDrawn, listRows, readAhead, showRow } from './read-ahead.ts';
import { scroll } from './scroll.ts';

export const pageActions: PageActions = {
  copy: copyDocument,
  canvasBox,
  mustOwnPresses,
  firstMiss,
  hold,
  aim,
  tryAim,
  isHitAt,
  mustBeHitAt,
  hasPointer,
  uncoveredPoints,
  frameBox,
  focus,
  focusAtEnd,
  focusedControl,
  selectText,
  exactText,
  readControl,
  editorTexts,
  planDrag,
  spotIn,
  afterDrag,
  isPartlyDrawn,
  readAhead,
  listRows,
  showRow,
  guard,
  hasSeenInput,
  unguard,
  field,
  setValue,
  fireChange,
  leaveField,
  paste,
  isChecked,
  options,
  pick,
  isPicked,
  isShown,
  scrollOptions,
  scroll,
  hasStorage,
  restorableState,
  ready,
  quiet,
  startedDownload,
  viewport: () => ({ width: innerWidth, height: innerHeight }),
  contentType: () => document.contentType,
  title: () => document.title,
  isClosing: () => window.closed,
};
