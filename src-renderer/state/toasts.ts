import { create } from 'zustand';
import { messageOf } from '../../src-shared/bytes/format-error.js';

export interface Toast {
  readonly kind: 'done' | 'warning' | 'error';
  readonly message: string;
  readonly actions?: readonly { readonly label: string; readonly run: () => void }[];
}

const DONE_MILLISECONDS = 10_000;
const MOST_SHOWN = 3;

export const useToasts = create<{ toasts: readonly Toast[] }>(() => ({ toasts: [] }));

export function dismissToast(toast: Toast): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((each) => each !== toast) }));
}

export function dismissErrors(): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter(({ kind }) => kind !== 'error') }));
}

/** A warning or an error stays until it is dismissed. */
export function showToast(toast: Toast): void {
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter(({ message }) => message !== toast.message), toast].slice(-MOST_SHOWN),
  }));
  if (toast.kind === 'done') setTimeout(() => dismissToast(toast), DONE_MILLISECONDS);
}

export function showError(error: unknown): void {
  showToast({ kind: 'error', message: messageOf(error) });
}
