import { useState } from 'react';
import type { WindowPush } from '../../agent/contract/ipc.ts';
import { useCall } from '../ipc/use-call.ts';
import { WithHandles } from '../ui/handles.tsx';
import { Lightbox } from './lightbox.tsx';

const description = 'The page after this step';

export function StepPicture({ step, title }: { step: string; title: string }) {
  const wasTaken = (push: WindowPush) => push.type === 'picture' && push.step === step;
  const picture = useCall('story.picture', { step }, { refreshOn: wasTaken }).value;
  const [large, setLarge] = useState(false);
  if (!picture) return null;
  const heading = (
    <>
      <b className="grow">
        <WithHandles>{title}</WithHandles>
      </b>
      <span className="hint">A picture. Secrets are painted over.</span>
    </>
  );
  return (
    <>
      <button type="button" className="thumbnail" title="Show it larger" onClick={() => setLarge(true)}>
        <img src={picture} alt={description} draggable={false} />
      </button>
      <Lightbox
        label={description}
        heading={heading}
        closeLabel="Close the picture"
        isOpen={large}
        onClose={() => setLarge(false)}
      >
        <img src={picture} alt={description} draggable={false} />
      </Lightbox>
    </>
  );
}
