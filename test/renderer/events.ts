let clock = 0;

export const event = (happening, run = 'r1', conversation = 'c1') => ({ ...happening, run, conversation, at: ++clock });

export const start = (change = {}) => ({
  type: 'start',
  task: 'Buy a mug',
  model: 'some-model',
  scripted: false,
  profile: { kind: 'fresh', id: 'f1' },
  sites: ['shop.example'],
  ...change,
});

export const step = (id, title, result = {}) => [
  { type: 'step', step: id, tool: 'click', title: `Starting: ${title}` },
  { type: 'result', step: id, ok: true, title, detail: `Detail of ${id}`, ...result },
];

export const approval = {
  type: 'question',
  text: 'Press "Place order" on shop.example?',
  question: {
    kind: 'approval',
    id: 'q1',
    title: 'Press "Place order" on shop.example?',
    lines: [
      { label: 'Site', value: 'shop.example' },
      { label: 'Total', value: '$24.00', was: '$18.00' },
    ],
    modelSays: 'This completes the order.',
    choices: [{ choice: 'once', label: '&Allow once' }],
  },
};

export const prompt = {
  type: 'question',
  text: 'Which colour?',
  question: { kind: 'prompt', id: 'q2', text: 'Which colour?', options: ['Moss', 'Plum'] },
};

export const handoff = (change = {}) => ({
  type: 'handoff',
  handoff: {
    id: 'h1',
    cause: 'stop',
    reason: 'Please sign in.',
    host: 'id.shop.example',
    tab: 't1',
    left: 1,
    ...change,
  },
});

export const end = (status, answer = 'Why it ended.', change = {}) => ({ type: 'end', status, answer, ...change });
