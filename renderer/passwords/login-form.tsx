import { Eye, EyeOff } from 'lucide-react';
import { useState } from 'react';
import type { Login } from '../../agent/contract/passwords.ts';
import { request } from '../ipc/bridge.ts';
import { useFormCall } from '../ipc/use-call.ts';
import { Button, IconButton, SaveOrCancel } from '../ui/buttons.tsx';
import { Form, focusOnMount, Input, Labelled } from '../ui/forms.tsx';
import { ErrorText } from '../ui/labels.tsx';

interface Props {
  profile: string;
  /** The one to change. Without it, the form adds one. */
  saved?: Login & { id: number };
  onDone(): void;
}

export function LoginForm({ profile, saved, onDone }: Props) {
  const { origin = '', user = '', password = '', note = '', id } = saved ?? {};
  const [typed, setTyped] = useState({ address: origin, user, password, note });
  const [isShown, setShown] = useState(false);
  const { send, error } = useFormCall();
  const bind = (key: keyof typeof typed) => ({
    value: typed[key],
    spellCheck: false,
    onChange: (value: string) => setTyped({ ...typed, [key]: value }),
  });
  const save = async () => (await send('passwords.put', { profile, id, ...typed })).ok && onDone();
  const generate = async () => {
    const generated = await request('passwords.generate', {});
    if (generated) setTyped((now) => ({ ...now, password: generated }));
    setShown(true);
  };
  return (
    <Form
      aria-label={saved ? 'Edit a password' : 'Add a password'}
      onSubmit={save}
      onKeyDown={({ key }) => key === 'Escape' && onDone()}
    >
      <Input ref={focusOnMount} label="Site" placeholder="example.com" {...bind('address')} />
      <Input label="User name" {...bind('user')} />
      <div className="hstack password-field">
        <Input label="Password" type={isShown ? 'text' : 'password'} {...bind('password')} />
        <IconButton
          icon={isShown ? EyeOff : Eye}
          label={isShown ? 'Hide the password' : 'Show the password'}
          onClick={() => setShown(!isShown)}
        />
        <Button onClick={generate}>Generate</Button>
      </div>
      <Labelled label="Note">
        <textarea
          className="field login-note"
          value={typed.note}
          onChange={({ target }) => setTyped({ ...typed, note: target.value })}
        />
      </Labelled>
      <ErrorText text={error} />
      <SaveOrCancel onCancel={onDone} />
    </Form>
  );
}
