import type { WindowPush } from '../../agent/contract/ipc.ts';

/** For `useCall`: the choices about adverts, or the filter lists, have changed. */
export const onBlockingChange = { refreshOn: ({ type }: WindowPush): boolean => type === 'blocking' };
