import { useEffect } from 'react';
import { PageArea } from './chrome/page-area.tsx';
import { ProblemBar } from './chrome/problem-bar.tsx';
import { TabStrip } from './chrome/tab-strip.tsx';
import { Toolbar } from './chrome/toolbar.tsx';
import { Panel } from './panel/panel.tsx';
import { Boundary } from './parts/boundary.tsx';
import { followMainProcess } from './state/pushes.ts';

export function App() {
  useEffect(followMainProcess, []);
  return (
    <div className="window">
      <TabStrip />
      <main className="browser">
        <Toolbar />
        <ProblemBar />
        <Boundary>
          <PageArea />
        </Boundary>
      </main>
      <Panel />
    </div>
  );
}
