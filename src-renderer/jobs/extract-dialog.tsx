import './extract-dialog.css';
import { useState, type ReactNode } from 'react';
import { nameAt } from '../../src-shared/joined-names.js';
import { baseName, counted } from '../../src-shared/names.js';
import type { ExtractJob } from '../../src-shared/requests.js';
import type { PackedSubjects } from '../../src-shared/subjects.js';
import { useRequest } from '../state/use-request.js';
import { Dialog } from '../ui/dialog.js';
import { Warnings } from '../ui/notice.js';
import { FolderField } from '../ui/path-picker.js';

export interface ExtractForm {
  readonly folder: string;
  /** The format to convert to, by the kind of resource. */
  readonly chosen: Readonly<Record<string, string>>;
  readonly withDependencies: boolean;
}

interface Props {
  readonly targets: PackedSubjects;
  readonly folder: string;
  readonly initialForm?: ExtractForm;
  readonly onRun: (job: ExtractJob, form: ExtractForm) => void;
  readonly onClose: () => void;
}

export function ExtractDialog({ targets, folder: lastFolder, initialForm, onRun, onClose }: Props): ReactNode {
  const [folder, setFolder] = useState(initialForm?.folder ?? lastFolder);
  const [chosen, setChosen] = useState(initialForm?.chosen ?? {});
  const [withDependencies, setWithDependencies] = useState(initialForm?.withDependencies ?? false);
  const { value: formats = [], error } = useRequest('conversionFormats', undefined);
  const count = targets.ends.length;
  const convert = Object.values(chosen).filter(Boolean);
  return (
    <Dialog
      title={`Extract ${count === 1 ? baseName(nameAt(targets, 0)) : counted(count, 'resource')}`}
      action="Extract"
      isReady={folder.trim() !== ''}
      onSubmit={() =>
        onRun(
          { kind: 'extract', targets, convert, withDependencies, folder: folder.trim(), onConflict: 'ask' },
          { folder, chosen, withDependencies },
        )
      }
      onClose={onClose}
    >
      <FolderField label="Folder" value={folder} onChange={setFolder} />
      <label className="check">
        <input type="checkbox" checked={withDependencies} onChange={() => setWithDependencies(!withDependencies)} />
        With the files that {count === 1 ? 'it needs' : 'they need'}, such as textures, each at its own path
      </label>
      <div className="conversion-choices">
        {[...new Set(formats.map(({ from }) => from))].map((kind) => (
          <label key={kind} className="field">
            <span>{kind}</span>
            <select
              value={chosen[kind] ?? ''}
              onChange={(event) => setChosen({ ...chosen, [kind]: event.target.value })}
            >
              <option value="">As stored</option>
              {formats
                .filter(({ from }) => from === kind)
                .map(({ names: [name], label }) => (
                  <option key={name} value={name}>
                    {label}
                  </option>
                ))}
            </select>
          </label>
        ))}
      </div>
      {error && <Warnings items={[error]} />}
      <p className="hint">Other files are written as they are stored. You are asked before any is replaced.</p>
    </Dialog>
  );
}
