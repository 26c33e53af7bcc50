import { create } from 'zustand';
import type { ConflictPolicy, NeedsConfirmation, WriteConfirmation } from '../../src-shared/api/write-plan.js';

export interface PendingConfirmation {
  readonly confirmation: WriteConfirmation;
  /** Undefined cancels. */
  readonly answer: (policy: ConflictPolicy | undefined) => void;
}

/** The oldest is on show. A job may end, and ask, while a dialog's question is open. */
export const usePendingConfirmations = create<{ queue: readonly PendingConfirmation[] }>(() => ({ queue: [] }));

function askUser(confirmation: WriteConfirmation): Promise<ConflictPolicy | undefined> {
  return new Promise((resolve) => {
    const pending: PendingConfirmation = {
      confirmation,
      answer(policy) {
        usePendingConfirmations.setState(({ queue }) => ({ queue: queue.filter((each) => each !== pending) }));
        resolve(policy);
      },
    };
    usePendingConfirmations.setState(({ queue }) => ({ queue: [...queue, pending] }));
  });
}

/**
 * Makes a request that writes files, and repeats it with the user's answer if the workbench asks for a confirmation.
 * @returns Undefined if the user cancelled, and then nothing was written.
 */
export async function writeWithConfirmation<Result>(
  write: (onConflict: ConflictPolicy) => Promise<Result>,
): Promise<Exclude<Result, NeedsConfirmation> | undefined> {
  for (let policy: ConflictPolicy | undefined = 'ask'; policy !== undefined;) {
    const result = await write(policy);
    const confirmation: WriteConfirmation | undefined = (result as Partial<NeedsConfirmation> | null)?.confirmation;
    if (!confirmation) return result as Exclude<Result, NeedsConfirmation>;
    policy = await askUser(confirmation);
  }
  return undefined;
}
