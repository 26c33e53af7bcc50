import { FileQuestionMark, Waypoints } from 'lucide-react';
import type { Tool } from '../tool.js';
import { UnusedDialog } from './unused-dialog.js';
import { UsedByDialog } from './used-by-dialog.js';

export const USES_TOOLS: readonly Tool[] = [
  { label: 'What uses a name…', hint: 'A file, a row, or a name that is missing', icon: Waypoints, View: UsedByDialog },
  {
    label: 'Unused files…',
    hint: 'Models and textures that nothing is seen to use',
    icon: FileQuestionMark,
    View: UnusedDialog,
  },
];
