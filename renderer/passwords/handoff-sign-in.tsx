import { KeyRound } from 'lucide-react';
import { useState } from 'react';
import { shortOrigin } from '../../agent/contract/passwords.ts';
import { useCall, useFormCall } from '../ipc/use-call.ts';
import { Button } from '../ui/buttons.tsx';
import { ErrorText } from '../ui/labels.tsx';
import { userLabel } from './autofill-button.tsx';

/** In a handoff's form: a button for each saved account of the page. It signs in, and then submits that form. */
export function HandoffSignIn({ tab }: { tab: string }) {
  const { value: accounts = [] } = useCall(
    'autofill.accounts',
    { tab },
    { debounceMs: 50, refreshOn: ({ type }) => type === 'pages' || type === 'passwords' },
  );
  const { send, error } = useFormCall();
  const [progress, setProgress] = useState<'busy' | 'unfinished'>();

  const signIn = async (choice: string, form: HTMLFormElement | null) => {
    setProgress('busy');
    const result = await send('autofill.signIn', { tab, choice });
    setProgress(result.ok && !result.value ? 'unfinished' : undefined);
    if (result.ok && result.value && form?.isConnected) form.requestSubmit();
  };

  const [first] = accounts;
  return (
    <>
      {accounts.map(({ id, user, from }) => (
        <Button
          key={id}
          variant="primary"
          disabled={progress === 'busy'}
          onClick={({ currentTarget }) => signIn(id, currentTarget.form)}
        >
          <KeyRound />
          <span className="account-label">
            Sign in as <bdi>{userLabel(user)}</bdi>
            {from && accounts.some((other) => other.from !== from) && ` (${from})`}
          </span>
        </Button>
      ))}
      {(first || progress) && (
        <p className="hint" role="status">
          {progress === 'busy' && 'Signing in…'}
          {progress === 'unfinished' && 'The page needs more from you. Finish there, then press Resume.'}
          {!progress &&
            first &&
            `Uses your saved password for ${shortOrigin(first.origin)}, then resumes. The model never sees it.`}
        </p>
      )}
      <ErrorText text={error} />
    </>
  );
}
