import { isLoopback } from './addresses.ts';

/** A model id that starts with this is served over one of OpenAI's APIs; any other, over the Messages API. */
export const openaiPrefix = 'openai:';

export type ModelProtocol = 'anthropic' | 'openai';

export const openaiApis = ['responses', 'chat'] as const;
export type OpenaiApi = (typeof openaiApis)[number];

export const protocolOf = (id: string): ModelProtocol => (id.startsWith(openaiPrefix) ? 'openai' : 'anthropic');

export interface Provider {
  name: string;
  protocol: ModelProtocol;
  endpoint: string;
  /** A server on the person's own computer, which needs no key. */
  local?: true;
  /** Where its API keys are made. */
  keysUrl?: string;
}

export const usualEndpoints: Record<ModelProtocol, string> = {
  anthropic: 'https://api.anthropic.com',
  openai: 'https://api.openai.com/v1',
};

export const providers: readonly Provider[] = [
  {
    name: 'Anthropic',
    protocol: 'anthropic',
    endpoint: usualEndpoints.anthropic,
    keysUrl: 'https://console.anthropic.com/settings/keys',
  },
  {
    name: 'OpenAI',
    protocol: 'openai',
    endpoint: usualEndpoints.openai,
    keysUrl: 'https://platform.openai.com/api-keys',
  },
  {
    name: 'OpenRouter',
    protocol: 'openai',
    endpoint: 'https://openrouter.ai/api/v1',
    keysUrl: 'https://openrouter.ai/settings/keys',
  },
  {
    name: 'Google Gemini',
    protocol: 'openai',
    endpoint: 'https://generativelanguage.googleapis.com/v1beta/openai',
    keysUrl: 'https://aistudio.google.com/apikey',
  },
  {
    name: 'Groq',
    protocol: 'openai',
    endpoint: 'https://api.groq.com/openai/v1',
    keysUrl: 'https://console.groq.com/keys',
  },
  {
    name: 'Together AI',
    protocol: 'openai',
    endpoint: 'https://api.together.xyz/v1',
    keysUrl: 'https://api.together.ai/settings/api-keys',
  },
  { name: 'Ollama', protocol: 'openai', endpoint: 'http://localhost:11434/v1', local: true },
  { name: 'LM Studio', protocol: 'openai', endpoint: 'http://localhost:1234/v1', local: true },
  { name: 'llama.cpp', protocol: 'openai', endpoint: 'http://localhost:8080/v1', local: true },
];

const bare = (endpoint: string): string => (URL.parse(endpoint)?.href ?? endpoint).replace(/\/+$/, '');

export const sameEndpoint = (one: string, other: string): boolean => bare(one) === bare(other);

export const providerAt = (endpoint: string): Provider | undefined =>
  providers.find((provider) => sameEndpoint(provider.endpoint, endpoint));

/** An OpenAI-compatible server that is not a known service may well need none. */
export function needsKey(protocol: ModelProtocol, endpoint: string): boolean {
  const provider = providerAt(endpoint);
  return protocol === 'anthropic' || (provider !== undefined && !provider.local);
}

/** For an endpoint whose traffic leaves this computer unencrypted. */
export function plainHttpWarning(endpoint: string): string | undefined {
  const url = URL.parse(endpoint);
  if (url?.protocol !== 'http:' || isLoopback(url.hostname)) return undefined;
  return `This is plain http: anyone on the network between you and ${url.hostname} can read the key and every page that the agent reads.`;
}
