import type { ReactNode } from 'react';
import { type Sheet, sheets } from '../../agent/contract/sheets.ts';

/** The frame of a sheet: one of Belay's own pages, such as History. `tools` are shown beside its title. */
export function SheetFrame({ sheet, tools, children }: { sheet: Sheet; tools?: ReactNode; children?: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
    <section className="own-page" tabIndex={0} aria-label={sheets[sheet]}>
      <div className="own-page-column">
        <div className="own-page-head">
          <h1>{sheets[sheet]}</h1>
          <div className="actions">{tools}</div>
        </div>
        {children}
      </div>
    </section>
  );
}

/** A titled box of related settings or rows. */
export function Group({ title, hint, children }: { title: string; hint?: string; children: ReactNode }) {
  return (
    <section className="group" aria-label={title}>
      <h2>{title}</h2>
      {hint && <p className="hint">{hint}</p>}
      <div className="group-box">{children}</div>
    </section>
  );
}

export function EmptyState({ icon, title, children }: { icon: ReactNode; title: string; children?: ReactNode }) {
  return (
    <div className="own-page-empty">
      {icon}
      <h2>{title}</h2>
      {children && <p>{children}</p>}
    </div>
  );
}
