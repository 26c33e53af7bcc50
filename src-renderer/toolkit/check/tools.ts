import { ListChecks } from 'lucide-react';
import { useEffect } from 'react';
import { showSidebarTab } from '../../state/navigation.js';
import type { Tool, ToolProps } from '../tool.js';
import { startCheck } from './check-state.js';

/** It has no dialog: the check runs in the Problems panel. */
function StartCheck({ onClose }: ToolProps): undefined {
  useEffect(() => {
    showSidebarTab('problems');
    void startCheck();
    onClose();
  }, [onClose]);
}

export const CHECK_TOOLS: readonly Tool[] = [
  { label: 'Check everything', hint: 'Find what is missing, damaged or too large', icon: ListChecks, View: StartCheck },
];
