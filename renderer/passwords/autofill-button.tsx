import { KeyRound, type LucideIcon, MapPin, Save, WandSparkles } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { clip, plain } from '../../agent/base/text.ts';
import type { AutofillChoice, SaveOffer } from '../../agent/contract/calls/passwords.ts';
import { shortOrigin } from '../../agent/contract/passwords.ts';
import { onCommand, request } from '../ipc/bridge.ts';
import { usePage } from '../state/pages.ts';
import { activeTab, useTabs } from '../state/tabs.ts';
import { RowButton } from '../ui/buttons.tsx';
import { Popup } from '../ui/popup.ts';
import { useOverlay } from '../ui/use-overlay.ts';

interface Row {
  id: string;
  icon: LucideIcon;
  /** For the toolbar. */
  short: string;
  text: string;
  detail: string;
  /** It can be done without showing the list first. */
  isPlain: boolean;
  act(): unknown;
}

export const userLabel = (user = ''): string => clip(plain(user), 60) || '(no user name)';

const kinds = {
  login: { icon: KeyRound, short: 'Fill password' },
  generate: { icon: WandSparkles, short: 'Suggest password' },
  address: { icon: MapPin, short: 'Fill my details' },
  savedAddress: { icon: MapPin, short: 'Fill address' },
};

function choiceRow(tab: string, url: string, { id, kind, origin, user, from, line }: AutofillChoice): Row {
  const isOfPage = URL.parse(url)?.origin === origin;
  const what = line ? `Fill ${clip(plain(line), 120)}` : kinds[kind].short;
  return {
    id,
    ...kinds[kind],
    text: kind === 'login' ? `Fill password for ${userLabel(user)}` : what,
    detail: `${isOfPage ? '' : 'In a frame from '}${shortOrigin(origin)}${from ? `, saved in ${from}` : ''}`,
    isPlain: isOfPage && !from,
    act: () => request('autofill.use', { tab, choice: id }),
  };
}

function offerRow(tab: string, { id, origin, user, isUpdate, into }: SaveOffer): Row {
  const short = `${isUpdate ? 'Update' : 'Save'} password`;
  return {
    id,
    icon: Save,
    short,
    text: `${short} for ${userLabel(user)}`,
    detail: `${shortOrigin(origin)}${into ? `, in ${into}` : ''}`,
    isPlain: false,
    act: () => request('autofill.answer', { tab, offer: id, answer: 'save' }),
  };
}

/** Fills the form that the person is at. It is in the toolbar, where no page can draw and the agent cannot click. */
export function AutofillButton() {
  const button = useRef<HTMLButtonElement>(null);
  const { id: tab = '', url = '' } = useTabs(activeTab) ?? {};
  const { autofill = [], offer, addressOffer } = usePage(tab);
  const rows = [
    ...autofill.map((choice) => choiceRow(tab, url, choice)),
    ...(offer?.isQuiet ? [offerRow(tab, offer)] : []),
  ];
  const [first] = rows;
  const [openIn, setOpenIn] = useState<string>();
  const isOpen = openIn === tab && first !== undefined;
  useOverlay(isOpen);
  useEffect(() => setOpenIn(undefined), [tab, first?.id]);
  const close = () => {
    setOpenIn(undefined);
    void request('tabs.focusPage', {});
  };
  // The shortcut only leads to a button, so that no key which lands in a page can fill or save anything.
  const onShortcut = useEffectEvent(() => {
    if ((offer?.isQuiet === false || addressOffer) && !first)
      document.querySelector<HTMLElement>('.save-offer .primary')?.focus();
    else if (first) setOpenIn(tab);
    else close();
  });
  useEffect(() => onCommand('autofill', () => onShortcut()), []);
  if (!first) return null;

  const isDirect = rows.length === 1 && first.isPlain;
  return (
    <>
      <button
        ref={button}
        type="button"
        className="autofill-button"
        title={isDirect ? first.text : first.short}
        aria-label={first.short}
        aria-haspopup={isDirect ? undefined : 'dialog'}
        onClick={() => (isDirect ? first.act() : setOpenIn(tab))}
      >
        <first.icon />
        <span>{first.short}</span>
      </button>
      {isOpen && (
        <Popup
          label="Autofill"
          className="floating popover autofill-list"
          placement="bottom end"
          triggerRef={button}
          onClose={close}
        >
          {rows.map(({ id, icon: Icon, text, detail, act }) => (
            <RowButton
              key={id}
              autoFocus={id === first.id}
              onClick={() => {
                setOpenIn(undefined);
                act();
              }}
            >
              <Icon />
              <div>
                {text}
                <p className="hint">{detail}</p>
              </div>
            </RowButton>
          ))}
        </Popup>
      )}
    </>
  );
}
