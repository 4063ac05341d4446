import { Fragment } from 'react';
import type { Approval } from '../../agent/contract/questions.ts';

/** The lines of a question. */
export function Facts({ lines }: Pick<Approval, 'lines'>) {
  return (
    <dl className="facts">
      {lines.map(({ label, value, was }, index) => (
        <Fragment key={index}>
          <dt>{label}</dt>
          <dd>
            {was === undefined ? value : <b>{value}</b>}
            {was !== undefined && (
              <span className="muted">
                {' '}
                was <del>{was}</del>
              </span>
            )}
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}
