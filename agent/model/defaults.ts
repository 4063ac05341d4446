export const defaultModel = 'claude-sonnet-5-6';
export const defaultEndpoint = 'https://api.anthropic.com';
export const defaultOpenaiEndpoint = 'https://api.openai.com/v1';
