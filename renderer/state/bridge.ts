import { create } from 'zustand';
import type { Bridge, CallInput, CallName, CallOutput, CallResult } from '../../agent/contract/ipc.ts';

declare global {
  interface Window {
    belay: Bridge;
  }
}

export const isMac = window.belay.platform === 'darwin';

/** The last failure that had no form of its own to show in. */
export const useProblem = create<{ text?: string }>(() => ({}));

/** Never rejects: a broken call is an error like any other. */
export async function call<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<CallResult<Name>> {
  try {
    return await window.belay.call(name, input);
  } catch (error) {
    return { ok: false, error: error instanceof Error ? error.message : String(error) };
  }
}

/** A call whose failure goes to the window's problem bar. */
export async function request<Name extends CallName>(
  name: Name,
  input: CallInput<Name>,
): Promise<CallOutput<Name> | undefined> {
  const result = await call(name, input);
  if (result.ok) return result.value;
  useProblem.setState({ text: result.error });
  return undefined;
}
