import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { Ability } from '../../src-shared/api.js';
import type { Target } from '../../src-shared/requests.js';

export interface ToolProps {
  /** What was selected when it was opened. */
  readonly targets: readonly Target[];
  readonly onClose: () => void;
}

/** An entry of the Tools menu. */
export interface Tool {
  readonly label: string;
  /** What it is for, in one line. */
  readonly hint: string;
  readonly icon: LucideIcon;
  /** It is offered only for a game that can do this. */
  readonly needs?: Ability;
  /** Its dialog. */
  readonly View: (props: ToolProps) => ReactNode;
}

export const useOpenTool = create<{ open?: { View: Tool['View']; targets: readonly Target[] } }>(() => ({}));

export function openTool(View: Tool['View'], targets: readonly Target[]): void {
  useOpenTool.setState({ open: { View, targets } });
}
