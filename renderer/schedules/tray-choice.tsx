import { request } from '../ipc/bridge.ts';
import { useCall } from '../ipc/use-call.ts';
import { Checkbox } from '../ui/forms.tsx';
import { ErrorText } from '../ui/labels.tsx';
import { Group } from '../ui/sheet.tsx';

export function TrayChoice() {
  const { value: on, error, refresh } = useCall('tray.state', {});
  return (
    <Group title="In the background" hint="Scheduled tasks, routines and watches run only while Belay is open.">
      <ErrorText text={error} />
      <Checkbox
        label="Keep Belay in the tray when I close its window"
        checked={on ?? false}
        onChange={(on) => request('tray.set', { on }).then(refresh)}
      />
    </Group>
  );
}
