import { KeyRound, MapPin } from 'lucide-react';
import { clip, plain } from '../../agent/base/text.ts';
import { shortOrigin } from '../../agent/contract/passwords.ts';
import { request } from '../ipc/bridge.ts';
import { usePage } from '../state/pages.ts';
import { Button } from '../ui/buttons.tsx';
import { userLabel } from './autofill-button.tsx';

export function AddressOfferBar({ tab }: { tab: string }) {
  const { addressOffer: offer } = usePage(tab);
  if (!offer) return null;
  const answer = (saves: boolean) => () => request('addresses.answer', { tab, offer: offer.id, saves });
  return (
    <section className="hstack page-bar save-offer" aria-label="Save address">
      <MapPin className="muted" />
      <p className="grow" role="status">
        Save the address <bdi>{clip(plain(offer.line), 200)}</bdi>?
      </p>
      <Button variant="primary" onClick={answer(true)}>
        Save
      </Button>
      <Button onClick={answer(false)}>Not now</Button>
    </section>
  );
}

export function SaveOfferBar({ tab }: { tab: string }) {
  const { offer } = usePage(tab);
  if (!offer || offer.isQuiet) return null;
  const { id, origin, user, isUpdate } = offer;
  const verb = isUpdate ? 'Update' : 'Save';
  const answer = (answer: 'save' | 'never' | 'dismiss') => () => request('autofill.answer', { tab, offer: id, answer });
  return (
    <section className="hstack page-bar save-offer" aria-label="Save password">
      <KeyRound className="muted" />
      <p className="grow" role="status">
        {verb} the password on <b>{shortOrigin(origin)}</b>
        {user && ' for '}
        {user && <bdi>{userLabel(user)}</bdi>}?
      </p>
      <Button variant="primary" onClick={answer('save')}>
        {verb}
      </Button>
      {!isUpdate && <Button onClick={answer('never')}>Never for this site</Button>}
      <Button onClick={answer('dismiss')}>Not now</Button>
    </section>
  );
}
