import { useState } from 'react';
import { createRoot } from 'react-dom/client';

export const show = (content) => createRoot(document.getElementById('root')).render(content);

/** State that the test reads back as `state.NAME`. */
export function useShared(name, initial) {
  const [value, setValue] = useState(initial);
  window.state[name] = value;
  return [value, setValue];
}

export const fruits = ['Apple', 'Apricot', 'Banana', 'Cherry', location.search === '?pay' ? 'Pay now' : 'Damson'];
export const towns = Array.from({ length: 200 }, (_, at) => `Town ${at + 1}`);
export const asOptions = (labels) => labels.map((label) => ({ label, value: label }));
export const code = 'function greet(name) {\n  if (name) {\n    return ["Hello", name];\n  }\n}\n';
export const longCode = Array.from(
  { length: 400 },
  (_, at) => `${at % 2 ? '  ' : ''}const line${at + 1} = ${at};`,
).join('\n');
