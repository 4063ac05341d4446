import { type InputEvent, type KeyboardEvent, useEffect, useLayoutEffect, useRef } from 'react';
import { withoutCredentials } from '../../agent/contract/addresses.ts';
import type { Suggestion } from '../../agent/contract/calls/library.ts';
import type { TabState } from '../../agent/contract/calls/tabs.ts';
import { bookmarksChanged, request } from '../ipc/bridge.ts';
import { useCall } from '../ipc/use-call.ts';
import { BookmarkStar } from '../library/bookmark-star.tsx';
import { useActiveProfileName } from '../state/tabs.ts';
import { useOverlay } from '../ui/use-overlay.ts';
import { AddressDisplay, SecurityIndicator } from './address-display.tsx';
import { optionId, SuggestionList } from './suggestion-list.tsx';
import { useAddressInput } from './use-address-input.ts';

function useAddressFacts(url: string) {
  const { value } = useCall('address.facts', { url }, { refreshOn: bookmarksChanged });
  // The last result stays until the next comes, and another site's facts must never be shown for this address.
  return value?.origin === URL.parse(url)?.origin ? value : undefined;
}

export function AddressBar({ tab }: { tab?: TabState }) {
  const field = useRef<HTMLInputElement>(null);
  const url = withoutCredentials(tab?.url ?? '');
  const facts = useAddressFacts(url);
  const profile = useActiveProfileName();
  const { typing, setTyping, refresh, rows, selected, shown, address, move } = useAddressInput();
  const isOpen = rows.length > 0;
  useOverlay(isOpen);
  useEffect(() => setTyping(undefined), [tab?.id, setTyping]);
  useLayoutEffect(() => {
    if (typing?.completes && !typing.picked) field.current?.setSelectionRange(typing.text.length, shown.length);
  }, [typing, shown]);
  // A new value ends the selection, and what the person types next would be added to the address.
  useLayoutEffect(() => {
    if (!typing && url && document.activeElement === field.current) field.current?.select();
  }, [typing, url]);

  const go = (address: string, newTab = false) => {
    if (!address.trim()) return;
    void (tab && !newTab
      ? request('tabs.go', { tab: tab.id, address })
      : request('tabs.open', { address, profile, isChosen: true }));
    field.current?.blur();
  };
  const pick = (row: Suggestion, newTab = false) => {
    if (!row.tab) return go(row.url, newTab);
    void request('tabs.activate', { tab: row.tab }).then(() => request('tabs.focusPage', {}));
    field.current?.blur();
  };

  // Not `onChange`: typing the last letter of a completion leaves the value as it was.
  const onInput = ({ currentTarget: { value, selectionStart }, nativeEvent }: InputEvent<HTMLInputElement>) =>
    setTyping({ text: value, completes: nativeEvent.inputType === 'insertText' && selectionStart === value.length });

  // `activeElement` is still the field whether the page or another app took the focus. Only the page ends the editing.
  const onBlur = async () => {
    if (document.activeElement !== field.current) return setTyping(undefined);
    const text = field.current?.value;
    // What is typed while the answer is on its way is a new edit, and stays.
    if ((await request('tabs.pageHasKeyboard', {})) && field.current?.value === text) setTyping(undefined);
  };

  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>) => {
    const { key, shiftKey, altKey } = event;
    const picked = typing?.picked;
    if (event.nativeEvent.isComposing) return;
    if (key === 'Enter') return picked ? pick(picked, altKey) : go(typing ? address : url, altKey);
    if (key === 'Escape') {
      field.current?.blur();
      void request('tabs.focusPage', {});
    } else if (isOpen && (key === 'ArrowDown' || key === 'ArrowUp')) {
      event.preventDefault();
      move(key === 'ArrowDown' ? 1 : -1);
    } else if (key === 'Delete' && shiftKey && typing && picked?.kind === 'history') {
      event.preventDefault();
      setTyping({ text: typing.text, completes: false });
      void request('history.removePage', { profile, url: picked.url }).then(refresh);
    } else if (typing?.completes && /^(?:ArrowLeft|ArrowRight|Home|End)$/.test(key))
      setTyping({ text: shown, completes: false });
  };

  return (
    <div className="address">
      <div id="address-mark" className="address-mark">
        <SecurityIndicator tab={typing ? undefined : tab} facts={facts} />
      </div>
      <div className="address-field">
        <input
          ref={field}
          id="address"
          role="combobox"
          aria-label="Address"
          aria-describedby="address-mark"
          aria-autocomplete="both"
          aria-expanded={isOpen}
          aria-controls={isOpen ? 'suggestions' : undefined}
          aria-activedescendant={isOpen && typing?.picked && selected >= 0 ? optionId(selected) : undefined}
          placeholder={tab?.sheet ? undefined : 'Search or enter an address'}
          spellCheck={false}
          autoComplete="off"
          value={typing ? shown : url}
          onInput={onInput}
          onFocus={(event) => typing || event.target.select()}
          onBlur={onBlur}
          onKeyDown={onKeyDown}
        />
        <AddressDisplay tab={tab} facts={facts} />
      </div>
      {tab?.site && <BookmarkStar key={tab.id} tab={tab.id} marked={facts?.bookmark !== undefined} />}
      {isOpen && <SuggestionList rows={rows} selected={selected} onPick={pick} />}
    </div>
  );
}
