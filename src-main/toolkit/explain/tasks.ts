import type { ContainerDifference, ContainerName } from '../../../src-shared/api/explain.js';
import { deduplicateDiagnostics } from '../../../src-shared/diagnostics/diagnostic.js';
import { ChangePacker } from '../../../src-shared/toolkit/explain/change-list.js';
import type { JobControl } from '../../workbench/batch.js';
import type { Session } from '../../workbench/session.js';
import { diffContainers, openContainer } from './containers.js';

async function diffNamedContainers(
  session: Session,
  names: { from: ContainerName; to: ContainerName },
  control: JobControl,
): Promise<ContainerDifference | null> {
  const [from, to] = [await openContainer(session, names.from), await openContainer(session, names.to)];
  const packer = new ChangePacker();
  const identicalCount = await diffContainers(from, to, (change) => packer.add(change), control);
  const warnings = deduplicateDiagnostics([...from.session.warnings, ...to.session.warnings], session.warnings);
  return identicalCount === null ? null : { changes: packer.pack(), identicalCount, warnings };
}

export const EXPLAIN_TASKS = { diffContainers: diffNamedContainers };
