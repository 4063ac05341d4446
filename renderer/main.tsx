import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import './styles/tokens.css';
import './styles/controls.css';
import './styles/parts.css';
import './styles/tabs.css';
import './styles/chrome.css';
import './styles/panel.css';
import './styles/story.css';
import './styles/markdown.css';
import './styles/message.css';

const root = document.getElementById('root');
if (root) {
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
