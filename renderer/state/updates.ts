import { useCall } from '../ipc/use-call.ts';

export const useUpdates = () => useCall('updates.state', {}, { refreshOn: ({ type }) => type === 'updates' });
