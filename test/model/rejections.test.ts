import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { explainRejection } from '../../agent/model/rejections.ts';

const connection = { key: 'a-secret-key', endpoint: 'https://models.example/v1', id: 'openai:small' };
const explain = (status, body) => explainRejection({ status, body: JSON.stringify(body) }, connection);
const error = (message, more = {}) => ({ error: { message, ...more } });
const quotaWords = 'You exceeded your current quota, please check your plan and billing details.';
const geminiQuota = (quotaId) => [
  error(quotaWords, {
    code: 429,
    status: 'RESOURCE_EXHAUSTED',
    details: [{ violations: [{ quotaId }] }, { retryDelay: '17.5s' }],
  }),
];

test.for([
  [
    'OpenAI, a wrong key',
    401,
    error('Incorrect API key provided: a-se***-key'),
    'key',
    /accept the API key.*new one\.$/,
  ],
  ['Gemini, a wrong key', 400, [error('API key not valid. Please pass a valid API key.')], 'key', /accept the API key/],
  ['Anthropic, no workspace', 400, error('anthropic-workspace-id is required'), 'workspace', /ANTHROPIC_WORKSPACE_ID/],
  ['OpenAI, no quota', 429, error(quotaWords, { code: 'insufficient_quota' }), 'quota', /Add credit/],
  [
    'OpenAI, no quota, in a stream',
    undefined,
    error(quotaWords, { code: 'insufficient_quota' }),
    'quota',
    /Add credit/,
  ],
  ['OpenRouter, no credit', 402, error('This request requires more credits'), 'quota', /Add credit/],
  ['Gemini, a day’s quota', 429, geminiQuota('GenerateRequestsPerDayPerProject'), 'quota', /tomorrow/],
  ['Gemini, a minute’s quota', 429, geminiQuota('GenerateRequestsPerMinutePerProject'), 'busy', /little while/],
  [
    'Groq, a request over the limit',
    413,
    error('Request too large for model `m` on tokens per minute (TPM): Limit 6000, Requested 9120', {
      code: 'rate_limit_exceeded',
    }),
    'too_long',
    /rate limit allows in a minute/,
  ],
  ['Anthropic, a rate limit', 429, error('Reduce the length of your prompt or try again later'), 'busy', /rate limit/],
  ['OpenRouter, no tools', 404, error('No endpoints found that support tool use.'), 'no_tools', /cannot call tools/],
  ['Ollama, no tools', 400, error('library/small does not support tools'), 'no_tools', /cannot call tools/],
  ['Groq, no tools', 400, error('`tool calling` is not supported with this model'), 'no_tools', /cannot call tools/],
  ['llama.cpp, tools off', 500, error('tools param requires --jinja flag'), 'no_tools', /Start it again.*--jinja/],
  [
    'OpenAI, the wrong API',
    400,
    error('To use function tools, use /v1/responses'),
    'request',
    /BELAY_OPENAI_API=responses/,
  ],
  ['OpenRouter, a picture', 404, error('No endpoints found that support image input'), 'no_pictures', /only text/],
  ['llama.cpp, a picture', 500, error('image input is not supported - hint: mmproj'), 'no_pictures', /only text/],
  [
    'LM Studio, a picture',
    400,
    { error: 'Model does not support images. Please use a model that does.' },
    'no_pictures',
    /only text/,
  ],
  [
    'Anthropic, old pictures',
    400,
    error('image dimensions exceed max allowed size for many-image requests'),
    'history',
    /earlier/,
  ],
  ['Gemini, no signature', 400, [error('Function call is missing a thought_signature')], 'history', /earlier/],
  ['LM Studio, no model', 400, error('No models loaded. Please load a model.'), 'model', /Load it there/],
  [
    'LM Studio, a wrong path',
    200,
    { error: 'Unexpected endpoint or method. (POST /chat)' },
    'request',
    /Check the server address/,
  ],
  ['Ollama, an unknown model', 404, error("model 'small' not found"), 'model', /does not offer the model "small"/],
  ['Gemini, no credit', 429, [error('Your prepayment credits are depleted.')], 'quota', /Add credit/],
  ['a gateway’s signature', 403, error('The request signature we calculated does not match'), 'key', /permissions/],
  ['a refused prompt, in a stream', undefined, { code: 'invalid_prompt', message: 'No' }, 'request', /400/],
  ['a crash', 500, error('runner process has terminated'), 'busy', /It said: "runner process has terminated"/],
])('%s', ([, status, body, kind, advice]) => {
  expect(explain(status, body)).toMatchObject({ kind, message: expect.stringMatching(advice) });
});

test.for([
  ['Anthropic', 400, error('prompt is too long: 210000 tokens > 200000 maximum'), 200_000],
  [
    'vLLM',
    400,
    { message: "This model's maximum context length is 16384 tokens. However, you requested 20000" },
    16_384,
  ],
  [
    'OpenAI',
    undefined,
    { code: 'context_length_exceeded', message: 'Your input exceeds the context window' },
    undefined,
  ],
  [
    'Gemini',
    400,
    [error('The input token count (9999999) exceeds the maximum number of tokens allowed (131072).')],
    131_072,
  ],
  [
    'llama.cpp',
    400,
    error('request (15014 tokens) exceeds the available context size (8192 tokens), try increasing it'),
    8192,
  ],
  ['Together AI', 422, error('`inputs` tokens + `max_new_tokens` must be <= 32769'), 32_769],
  ['Kimi', 400, error('Your request exceeded model token limit: 131072'), 131_072],
  ['llama.cpp while it writes', 500, error('Context size has been exceeded.'), undefined],
  [
    'LM Studio',
    400,
    {
      error:
        'Trying to keep the first 11149 tokens. However, the model is loaded with context length of only 4096 tokens',
    },
    4096,
  ],
  ['LM Studio in a stream', undefined, error('Cannot truncate prompt with n_keep (15028) >= n_ctx (7424)'), 7424],
  ['LM Studio with a 200', 200, { error: 'Reached context length of 4096 tokens with model' }, 4096],
])('a full context at %s is known, with its size', ([, status, body, contextTokens]) => {
  expect(explain(status, body)).toMatchObject({
    kind: 'too_long',
    facts: { window: contextTokens && { tokens: contextTokens } },
  });
});

test('the wait that Gemini gives in its body counts', () => {
  expect(explain(429, geminiQuota('PerMinute')).facts.retryAfterMs).toBe(17_500);
});

test('any body gives a short message without the key', async () => {
  const bodies = fc.oneof(
    fc.json(),
    fc.string(),
    fc.jsonValue().map((code) => JSON.stringify(error(`No ${connection.key}`, { code }))),
  );
  const property = fc.property(fc.integer({ min: 200, max: 599 }), bodies, (status, body) => {
    const { message } = explainRejection({ status, body }, connection);
    return !message.includes(connection.key) && message.length < 1000;
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
