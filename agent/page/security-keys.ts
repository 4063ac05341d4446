/** Belay's part in a page's request for a security key or passkey. */
export interface KeyRequests {
  /** False while the agent drives the tab. */
  mayBegin(): boolean;
  /** Resolves if the request is to be given up. `fitsUsb`: a key in a USB port could answer it. */
  watch?(fitsUsb: boolean): Promise<unknown>;
  end?(): void;
}

/**
 * Without Chrome's own dialog, a request that no key answers waits unseen, past its timeout. This makes it fail as if
 * the person had cancelled, which every site expects. It runs in the page's world, as source text: it can use nothing
 * from this file.
 */
export function superviseKeyRequests({ mayBegin, watch, end }: KeyRequests): void {
  if (!('PublicKeyCredential' in window)) return;
  const notAllowed = () => new DOMException('The operation either timed out or was not allowed.', 'NotAllowedError');
  type Options = CredentialRequestOptions & CredentialCreationOptions;

  function fitsUsb({ publicKey }: Options): boolean {
    if (publicKey?.authenticatorSelection?.authenticatorAttachment === 'platform') return false;
    const known = publicKey?.allowCredentials ?? [];
    return known.length === 0 || known.some(({ transports }) => !transports?.length || transports.includes('usb'));
  }

  /** Passkeys that are offered as one types: with none to offer, a browser stays silent until the page gives up. */
  const offerNone = (signal?: AbortSignal): Promise<never> =>
    new Promise((_resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener('abort', () => reject(signal.reason));
    });

  for (const name of ['get', 'create'] as const) {
    const native = CredentialsContainer.prototype[name];
    CredentialsContainer.prototype[name] = async function (
      given?: CredentialRequestOptions | CredentialCreationOptions,
    ) {
      const options = given as Options | undefined;
      if (!options?.publicKey) return native.call(this, options);
      const isSilent = options.mediation === 'conditional';
      if (isSilent && name === 'get') return offerNone(options.signal);
      if (isSilent || !mayBegin()) throw notAllowed();
      const ours = new AbortController();
      const giveUp = (): void => ours.abort(notAllowed());
      const signal = AbortSignal.any([ours.signal, options.signal ?? []].flat());
      void watch?.(fitsUsb(options)).then(giveUp, giveUp);
      const timer = setTimeout(giveUp, Math.min(Math.max(options.publicKey.timeout ?? 120_000, 10_000), 600_000));
      return native.call(this, { ...options, signal }).finally(() => {
        clearTimeout(timer);
        end?.();
      });
    };
  }

  const capabilities = PublicKeyCredential.getClientCapabilities.bind(PublicKeyCredential);
  PublicKeyCredential.isConditionalMediationAvailable = async () => false;
  PublicKeyCredential.getClientCapabilities = async () => ({
    ...(await capabilities()),
    conditionalGet: false,
    conditionalCreate: false,
  });
}
