import { CircleCheck, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { dismissToast, useToasts } from '../state/toasts.js';
import { IconButton } from '../ui/icon-button.js';

export function Toasts(): ReactNode {
  const toasts = useToasts((state) => state.toasts);
  return (
    <div className="toasts" aria-live="polite">
      {toasts.map((toast) => (
        <div key={toast.message} className="toast" data-kind={toast.kind}>
          {toast.kind === 'done' ? <CircleCheck aria-hidden /> : <TriangleAlert aria-hidden />}
          <span className="selectable">{toast.message}</span>
          {toast.actions?.map(({ label, run }) => (
            <button key={label} type="button" className="button" onClick={run}>
              {label}
            </button>
          ))}
          <IconButton icon={X} label="Dismiss" onClick={() => dismissToast(toast)} />
        </div>
      ))}
    </div>
  );
}
