import { useState } from 'react';
import {
  type BrowserId,
  browserIds,
  browserNames,
  counted,
  describeImport,
  type ImportSource,
} from '../../agent/contract/import.ts';
import { personalProfile } from '../../agent/contract/profiles.ts';
import { useCall, useFormCall } from '../ipc/use-call.ts';
import { useProfiles } from '../state/profiles.ts';
import { Button } from '../ui/buttons.tsx';
import { Select } from '../ui/forms.tsx';
import { ErrorText, Spinner } from '../ui/labels.tsx';
import { SitePicker } from './site-picker.tsx';
import { startImport, useImport } from './use-import.ts';

export function ImportForm() {
  const found = useCall('import.sources', {});
  const { send, error, setError } = useFormCall();
  /** The profiles in folders that the person has picked. */
  const [picked, setPicked] = useState<ImportSource[]>([]);
  const [choice, setChoice] = useState<{ browser?: BrowserId; folder?: string }>({});
  if (!found.value) return found.error ? <ErrorText text={found.error} /> : <Spinner />;

  const browser = choice.browser ?? found.value[0]?.browser ?? 'chrome';
  const ofBrowser = [...found.value, ...picked].filter((one) => one.browser === browser);
  const sources = [...new Map(ofBrowser.map((one) => [one.folder, one])).values()];
  const source = sources.find(({ folder }) => folder === choice.folder) ?? sources[0];
  function choose(next: typeof choice): void {
    setChoice(next);
    setError(undefined);
    if (!useImport.getState().isRunning) useImport.setState({}, true);
  }
  async function chooseFolder(): Promise<void> {
    const result = await send('import.chooseFolder', { browser });
    if (!result.ok || !result.value?.[0]) return;
    setPicked([...picked, ...result.value]);
    choose(result.value[0]);
  }

  return (
    <>
      <div className="inline">
        <Select
          label="Browser"
          value={browser}
          options={browserIds.map((id) => [id, browserNames[id]])}
          onChange={(id) => choose({ browser: id as BrowserId })}
        />
        <Select
          label="Its profile"
          value={source?.folder ?? ''}
          disabled={!source}
          options={source ? sources.map(({ folder, name }) => [folder, name]) : [['', 'None found']]}
          onChange={(folder) => choose({ browser, folder })}
        />
        <Button onClick={chooseFolder}>Choose folder…</Button>
      </div>
      <p className="hint">
        {source?.folder ?? `${browserNames[browser]} has no profile in its usual places. Choose the folder of one.`}
      </p>
      <ErrorText text={error} />
      {source && <WhatToImport key={`${browser} ${source.folder}`} source={source} />}
      <Outcome />
    </>
  );
}

function WhatToImport({ source }: { source: ImportSource }) {
  const { profiles } = useProfiles();
  const isRunning = useImport((state) => state.isRunning);
  const [sites, setSites] = useState<string[]>([]);
  const [profile, setProfile] = useState<string>(personalProfile.name);
  return (
    <>
      <SitePicker source={source} ticked={sites} onChange={setSites} />
      <div className="inline setting-apart">
        <Select
          label="Into Belay’s profile"
          value={profile}
          options={profiles.map(({ ref }) => [ref.name, ref.name])}
          onChange={setProfile}
        />
        <Button variant="primary" aria-disabled={isRunning} onClick={() => startImport({ ...source, profile, sites })}>
          Import now
        </Button>
      </div>
    </>
  );
}

/** In a small window it would appear below the edge. */
const reveal = (element: HTMLElement | null): void => void element?.scrollIntoView({ block: 'nearest' });

function Outcome() {
  const { isRunning, progress, report, error } = useImport();
  return (
    <>
      {isRunning && (
        <label ref={reveal} className="labelled import-progress">
          {progress ? `${progress.done.toLocaleString('en')} of ${counted(progress.total, 'visit')}` : 'Reading…'}
          <progress value={progress?.done} max={progress?.total} />
        </label>
      )}
      <div role="status" className="import-report">
        {report &&
          describeImport(report).map((line) => (
            <p key={line} ref={reveal}>
              {line}
            </p>
          ))}
      </div>
      {error && (
        <div ref={reveal}>
          <ErrorText text={error} />
        </div>
      )}
    </>
  );
}
