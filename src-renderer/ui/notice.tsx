import { LoaderCircle, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatDiagnostic, type Diagnostic } from '../../src-shared/diagnostics/diagnostic.js';
import { useIsSlow } from '../state/use-is-slow.js';

/** Fills a pane that has nothing else to show. */
export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="empty">
      <Icon aria-hidden />
      <strong>{title}</strong>
      {children}
    </div>
  );
}

interface FailureProps {
  readonly title: string;
  readonly error: string;
  readonly advice?: string;
  /** A way out. */
  readonly children?: ReactNode;
}

export function Failure({ title, error, advice, children }: FailureProps): ReactNode {
  return (
    <div className="empty failure" role="alert">
      <TriangleAlert aria-hidden />
      <strong>{title}</strong>
      <p className="selectable">{error}</p>
      {advice && <p>{advice}</p>}
      {children}
    </div>
  );
}

/** Shows only once the wait is long enough to notice. */
export function Busy({ when, children }: { when: boolean; children: ReactNode }): ReactNode {
  return useIsSlow(when) ? (
    <output className="busy">
      <LoaderCircle aria-hidden />
      {children}
    </output>
  ) : undefined;
}

export function Warnings({ items }: { items: readonly (Diagnostic | string)[] }): ReactNode {
  const texts = items.map((item) => (typeof item === 'string' ? item : formatDiagnostic(item)));
  return (
    <ul className="warnings">
      {[...new Set(texts)].map((item) => (
        <li key={item}>
          <TriangleAlert aria-hidden />
          <span className="selectable">{item}</span>
        </li>
      ))}
    </ul>
  );
}
