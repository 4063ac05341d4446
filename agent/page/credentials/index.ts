export { contactKind } from './contact.ts';
export { credentialKind } from './kind.ts';
export { reportCredential, watchCredentials } from './watch.ts';
