import './lift.css';
import { useState, type ReactNode } from 'react';
import type { LiftReport } from '../../../src-shared/api/lift.js';
import { messageOf } from '../../../src-shared/bytes/format-error.js';
import { createWarning, type Diagnostic } from '../../../src-shared/diagnostics/diagnostic.js';
import { counted, stemOf } from '../../../src-shared/names.js';
import { useSession } from '../../state/source.js';
import { useRequest } from '../../state/use-request.js';
import { Dialog } from '../../ui/dialog.js';
import { formatSize } from '../../ui/format.js';
import { FolderField, pickPath } from '../../ui/path-picker.js';
import { call } from '../../workbench.js';
import { writeWithConfirmation } from '../../write-plan/confirm-write.js';
import type { ToolProps } from '../tool.js';
import { Status, useDestination, type Obstacle } from './destination.js';
import { LiftPlan } from './lift-plan.js';

const TITLE = 'Lift into another module';
const AUTOMATIC = 'Found from the target';

/** All that keeps a lift from being complete. */
function getProblems({ failed, notCarried, warnings }: LiftReport): Diagnostic[] {
  return [
    ...failed.map(({ error }) => createWarning('failed-subject', error)),
    ...warnings,
    ...notCarried.map(({ name, reason }) => createWarning('not-carried', reason, { resource: name })),
  ];
}

export function LiftDialog({ targets, onClose }: ToolProps): ReactNode {
  const { modules, module: own, revision } = useSession();
  const { value: extensions } = useRequest('liftExtensions', {});
  const others = modules.filter(({ path }) => path !== own?.path);
  const [typed, setTyped] = useState(targets.map(({ name }) => name).join(', '));
  const [into, setInto] = useState(others[0]?.path ?? '');
  const [intoGame, setIntoGame] = useState('');
  const [intoUser, setIntoUser] = useState('');
  const [lastPlan, setPlan] = useState<{ planned: string; report: LiftReport }>();
  const [lastObstacle, setObstacle] = useState<Obstacle>();
  const [isWorking, setIsWorking] = useState(false);
  const suggested = `${stemOf(into)}_lifted.${extensions?.archive ?? ''}`;
  const destination = useDestination('lift', suggested);

  const subjects = typed.split(',').flatMap((name) => name.trim() || []);
  const request = { subjects, into, intoGame: intoGame.trim() || undefined, intoUser: intoUser.trim() || undefined };
  const planned = JSON.stringify([request, revision]);
  const asked = planned + destination.path;
  const plan = lastPlan?.planned === planned ? lastPlan.report : undefined;
  const obstacle = lastObstacle?.asked === asked ? lastObstacle : undefined;

  async function run(): Promise<void> {
    setIsWorking(true);
    setObstacle(undefined);
    try {
      const report = await writeWithConfirmation((onConflict) =>
        call('lift', { ...request, isDryRun: !plan, out: plan && destination.path, onConflict }),
      );
      if (report) setPlan({ planned, report });
      if (report?.outcome === 'written') {
        destination.announce(report.file!, getProblems(report), report.advice);
        onClose();
      }
    } catch (error) {
      setObstacle({ asked, message: messageOf(error) });
    }
    setIsWorking(false);
  }

  function close(): void {
    if (isWorking) void call('cancel', { task: 'job', job: 'lift' });
    onClose();
  }

  if (extensions === null) {
    return (
      <Dialog title={TITLE} onClose={onClose}>
        <p>This game's creatures cannot be lifted.</p>
      </Dialog>
    );
  }
  const hasFiles = plan !== undefined && plan.files.length > 0;
  const summary =
    plan && (hasFiles ? `${counted(plan.files.length, 'file')}, ${formatSize(plan.size)}` : 'Nothing to write');
  return (
    <Dialog
      title={TITLE}
      className="lift-dialog"
      action={plan ? 'Write' : 'Show the plan'}
      isReady={!isWorking && (plan ? hasFiles && destination.path !== undefined : subjects.length > 0 && into !== '')}
      status={<Status problem={obstacle?.message}>{isWorking ? (plan ? 'Writing…' : 'Planning…') : summary}</Status>}
      onSubmit={() => void run()}
      onClose={close}
    >
      <label className="field">
        <span>What to lift</span>
        <input
          value={typed}
          spellCheck={false}
          placeholder="Rows, blueprints, models or patterns, with commas between"
          onChange={(event) => setTyped(event.target.value)}
        />
      </label>
      <div className="field">
        <span>Into</span>
        <div className="row">
          <select aria-label="Into" value={into} onChange={(event) => setInto(event.target.value)}>
            {others.map(({ name, path }) => (
              <option key={path} value={path}>
                {name}
              </option>
            ))}
            {!others.some(({ path }) => path === into) && (
              <option value={into}>{into || 'Choose a module or archive'}</option>
            )}
          </select>
          <button
            type="button"
            className="button"
            onClick={() =>
              void pickPath('file', 'A module or archive to lift into').then((path) => path && setInto(path))
            }
          >
            Choose a file…
          </button>
        </div>
      </div>
      <div className="lift-installation">
        <FolderField label="Installation" value={intoGame} placeholder={AUTOMATIC} onChange={setIntoGame} />
        <FolderField label="User directory" value={intoUser} placeholder={AUTOMATIC} onChange={setIntoUser} />
      </div>
      {hasFiles && destination.fields}
      {plan ? (
        <LiftPlan plan={plan} />
      ) : (
        <p className="hint">
          The result is one archive to put on top of the target, which is itself left as it is. Nothing is written until
          you have seen the plan.
        </p>
      )}
    </Dialog>
  );
}
