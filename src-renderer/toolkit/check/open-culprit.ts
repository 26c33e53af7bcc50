import type { Finding } from '../../../src-shared/toolkit/check/findings.js';
import { select } from '../../state/navigation.js';
import { openAtRow } from '../../viewers/table-state.js';
import { revealTextLine } from '../../viewers/text-viewer.js';
import { call } from '../../workbench.js';

/** Opens the first file to fix, at the finding's row or line. */
export async function openCulprit({ culprits: [name], layer, location = {} }: Finding): Promise<void> {
  if (name === undefined) return;
  const { row, line } = location;
  if (row === undefined && line === undefined) return select({ name });
  // The position is in the copy in `layer`, which need not be the winner. If the file is gone, the viewer says so.
  const { copies } = await call('inspect', { name }).catch(() => ({ copies: [] }));
  const copyIndex = copies.findIndex((copy) => copy.layer === layer);
  const target = copyIndex > 0 ? { name, copy: copyIndex } : { name };
  if (line !== undefined) revealTextLine(target, line);
  openAtRow(target, row);
}
