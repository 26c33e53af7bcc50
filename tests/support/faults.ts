import path from 'node:path';

export type Fault =
  | { write: 'full' | 'SIGKILL' | 'SIGTERM'; folder: string; skip?: number }
  | { crash: 'memory' | 'exit'; thread: 'workbench' | 'survey' | '(workbench|survey)' | 'export' };

/** The environment in which the program meets a fault. */
export function withFault(fault: Fault) {
  const preload = JSON.stringify(path.join(import.meta.dirname, 'fault.cjs'));
  return { FAULT: JSON.stringify(fault), NODE_OPTIONS: `--require ${preload} --max-old-space-size=96` };
}
