import type { UpdateProgress, UpdateState } from '../../../agent/contract/calls/updates.ts';
import { oldBuildWarning } from '../../../agent/contract/updates.ts';
import { useFormCall } from '../../ipc/use-call.ts';
import { useUpdates } from '../../state/updates.ts';
import { Button } from '../../ui/buttons.tsx';
import { ErrorText } from '../../ui/labels.tsx';
import { Group } from '../../ui/sheet.tsx';
import { SwitchRow } from '../rows.tsx';

const withoutFeed = {
  none: 'This build has nowhere to get updates from, so it cannot update itself. Install a newer one over it.',
  npm: 'This copy was installed by npm or runs from a checkout, so it cannot update itself. Install or pull a newer version in the same way.',
};

function describe(progress: UpdateProgress): string {
  switch (progress.step) {
    case 'idle':
      return 'Not checked since Belay started.';
    case 'checking':
      return 'Checking…';
    case 'current':
      return 'This is the latest version.';
    case 'downloading':
      return `Downloading version ${progress.version}…`;
    case 'ready':
      return `Version ${progress.version} is ready, and will be installed when you quit.`;
    case 'failed':
      return `The update failed, and nothing was changed: ${progress.problem}`;
  }
}

function AutomaticUpdates({ on, progress }: UpdateState) {
  const { send, error } = useFormCall();
  const isReady = progress.step === 'ready';
  return (
    <>
      <SwitchRow
        title="Keep Belay up to date"
        hint="Checks once a day and downloads in the background. An update is installed when you quit, and never while a task runs."
        on={on}
        onChange={(next) => send('updates.set', { on: next })}
      />
      {on && (
        <div className="setting">
          <p className="grow" role="status">
            {describe(progress)}
          </p>
          <Button
            variant={isReady ? 'primary' : undefined}
            onClick={() => send(isReady ? 'updates.restart' : 'updates.check', {})}
          >
            {isReady ? 'Restart to update' : 'Check now'}
          </Button>
        </div>
      )}
      <ErrorText text={error} />
    </>
  );
}

export function UpdatesPage() {
  const { value: updates, error } = useUpdates();
  if (!updates) return <ErrorText text={error} />;
  const { version, chromium, builtAt, isOld, source } = updates;
  return (
    <>
      <Group title="This version">
        <p>
          Belay {version}, built on {new Date(builtAt).toLocaleDateString(undefined, { dateStyle: 'long' })}, with
          Chromium {chromium}.
        </p>
        <ErrorText text={isOld ? oldBuildWarning : undefined} />
      </Group>
      <Group title="Updates">
        {source === 'feed' ? <AutomaticUpdates {...updates} /> : <p className="muted">{withoutFeed[source]}</p>}
      </Group>
    </>
  );
}
