import { Copy, Eye, EyeOff, Pencil, Trash2, X } from 'lucide-react';
import { useState } from 'react';
import type { LoginListing } from '../../agent/contract/calls/passwords.ts';
import { type Login, shortOrigin } from '../../agent/contract/passwords.ts';
import { request } from '../ipc/bridge.ts';
import { Button, FeedbackButton, IconButton } from '../ui/buttons.tsx';
import { userLabel } from './autofill-button.tsx';
import { LoginForm } from './login-form.tsx';

interface Props {
  profile: string;
  login: LoginListing;
  /** The control that had the keyboard has gone. */
  onLeft(): void;
}

/** The window gets a password only while it is shown or edited. */
export function LoginRow({ profile, login: { id, origin, user, name }, onLeft }: Props) {
  const [shown, setShown] = useState<Login>();
  const [edited, setEdited] = useState<Login>();
  const [isConfirming, setConfirming] = useState(false);
  const reveal = () => request('passwords.reveal', { id });
  const which = `${userLabel(user)} on ${shortOrigin(origin)}`;
  const stopEditing = () => {
    setEdited(undefined);
    onLeft();
  };
  if (edited)
    return (
      <li>
        <LoginForm profile={profile} saved={{ ...edited, id }} onDone={stopEditing} />
      </li>
    );
  return (
    <li className="hstack login-row">
      <div className="grow">
        {shortOrigin(origin)} {name && !origin.includes(name) && <bdi className="muted">{name}</bdi>}
        <p className="hint">{userLabel(user)}</p>
        {shown && <code>{shown.password}</code>}
      </div>
      {isConfirming ? (
        <Button variant="danger" onClick={() => request('passwords.delete', { id }).then(onLeft)}>
          Delete for good
        </Button>
      ) : (
        <>
          <IconButton
            icon={shown ? EyeOff : Eye}
            label={`${shown ? 'Hide' : 'Show'} the password of ${which}`}
            onClick={async () => setShown(shown ? undefined : await reveal())}
          />
          <FeedbackButton
            icon={Copy}
            label={`Copy the password of ${which}`}
            doneLabel="Copied"
            action={() => request('passwords.copy', { id })}
          />
          <IconButton icon={Pencil} label={`Edit ${which}`} onClick={async () => setEdited(await reveal())} />
        </>
      )}
      <IconButton
        icon={isConfirming ? X : Trash2}
        label={`${isConfirming ? 'Keep' : 'Delete'} ${which}`}
        onClick={() => setConfirming(!isConfirming)}
      />
    </li>
  );
}
