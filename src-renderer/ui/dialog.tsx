import { useEffect, useRef, type ReactNode } from 'react';

interface Props {
  readonly title: string;
  /** The main button. Without one there is only Close. */
  readonly action?: string;
  readonly isReady?: boolean;
  /** For a dialog that needs another size. */
  readonly className?: string;
  /** Shown beside the buttons, where it cannot be scrolled out of sight. */
  readonly status?: ReactNode;
  /** Further buttons, between Cancel and the main one. Enter in a field never presses them. */
  readonly secondaryActions?: ReactNode;
  /** The button that has the focus at first, in place of the first field. */
  readonly initialFocus?: 'action' | 'cancel';
  readonly onSubmit?: () => void;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

export function Dialog({
  title,
  action,
  isReady = true,
  className,
  status,
  secondaryActions,
  initialFocus,
  onSubmit,
  onClose,
  children,
}: Props): ReactNode {
  const element = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    element.current?.showModal();
    // The browser focuses the first control, which in a row of tabs need not be the selected one.
    document.activeElement?.closest('[role=tablist]')?.querySelector<HTMLElement>('[aria-selected=true]')?.focus();
    element.current?.querySelector<HTMLElement>('[data-initial-focus=true]')?.focus();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  useEffect(() => {
    // The main button drops the focus while it is disabled, as during its own work.
    if (isReady && document.activeElement === document.body)
      element.current?.querySelector<HTMLElement>('[type=submit]')?.focus();
  }, [isReady]);
  return (
    <dialog ref={element} className={className} aria-label={title} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (isReady) onSubmit?.();
        }}
      >
        <h2>{title}</h2>
        <div className="dialog-body">{children}</div>
        <footer>
          {status}
          <button
            type="button"
            className="button"
            data-initial-focus={initialFocus === 'cancel'}
            onClick={() => element.current?.close()}
          >
            {action || secondaryActions ? 'Cancel' : 'Close'}
          </button>
          {secondaryActions}
          {action && (
            <button
              type="submit"
              className="button primary"
              disabled={!isReady}
              data-initial-focus={initialFocus === 'action'}
            >
              {action}
            </button>
          )}
        </footer>
      </form>
    </dialog>
  );
}
