// A page of controlled inputs that shows its state as its title.
import { createElement, useState } from 'react';
import { createRoot } from 'react-dom/client';

function Form() {
  const [state, setState] = useState({ Name: 'old', Day: '', Note: 'old' });
  document.title = JSON.stringify(state);
  return Object.entries(state).map(([key, value]) =>
    createElement('input', {
      key,
      value,
      'aria-label': key,
      type: key === 'Day' ? 'date' : 'text',
      onChange: (event) => setState({ ...state, [key]: event.target.value }),
    }),
  );
}

createRoot(document.querySelector('main')).render(createElement(Form));
