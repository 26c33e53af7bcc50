import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { baseName } from '../../src-shared/names.js';
import { reopen, useSession } from '../state/source.js';
import { showError } from '../state/toasts.js';
import { browseLayer, ComparingProgress, StandingCounts } from '../toolkit/explain/standings.js';
import { useStandings } from '../toolkit/explain/use-standings.js';
import { formatCount } from '../ui/format.js';
import { IconButton } from '../ui/icon-button.js';
import { Link } from '../ui/link.js';
import { Warnings } from '../ui/notice.js';
import { pickPath } from '../ui/path-picker.js';

export function LoadOrder(): ReactNode {
  const { layers, sideFiles, notes, request, warnings } = useSession();
  const { standings, error } = useStandings();
  const added = request.added ?? [];

  const lost = added.filter((path) => !layers.some((layer) => layer.path === path));
  const unmountButton = (path: string): ReactNode => (
    <IconButton
      icon={X}
      label={`Unmount ${baseName(path)}`}
      onClick={() => void reopen({ added: added.filter((each) => each !== path) })}
    />
  );

  function add(kind: 'file' | 'folder'): void {
    pickPath(kind, 'Add on top')
      .then((path) => (path ? reopen({ added: [...added.filter((each) => each !== path), path] }) : false))
      .catch(showError);
  }

  return (
    <div className="scroll padded">
      <p className="hint">Where two layers have one name, the higher wins. Pick a layer or a count to see the files.</p>
      <ComparingProgress standings={standings} />
      <Warnings items={error ? [error] : []} />
      <ol className="layers">
        {lost.map((path) => (
          <li key={path}>
            <button type="button" title={path} disabled>
              <span className="layer-name">{baseName(path)}</span>
              <span className="tag">gone</span>
            </button>
            {unmountButton(path)}
          </li>
        ))}
        {Array.from(layers.entries(), ([index, { id, label, kind, path, count }]) => (
          <li key={index} className="layer-card">
            <button type="button" title={path} onClick={() => browseLayer(id)}>
              <span className="layer-name">{label}</span>
              {warnings.some(({ code, layer }) => code === 'truncated-layer' && layer === label) && (
                <span className="tag warning">truncated</span>
              )}
              <span className="tag">{kind}</span>
              <span className="figure">{formatCount(count)}</span>
            </button>
            {added.includes(path) && unmountButton(path)}
            {count > 0 && layers.length > 1 && (
              <StandingCounts label={label} id={id} standings={standings?.layers[index]} />
            )}
          </li>
        ))}
      </ol>
      <div className="row">
        <button type="button" className="button" onClick={() => add('file')}>
          Add an archive…
        </button>
        <button type="button" className="button" onClick={() => add('folder')}>
          Add a folder…
        </button>
      </div>
      {sideFiles.length > 0 && <h3>Read outside the order</h3>}
      {sideFiles.map(({ name, path }) => (
        <Link key={path} name={path}>
          {name}
        </Link>
      ))}
      {notes.map((note) => (
        <p key={note} className="hint selectable">
          {note}
        </p>
      ))}
    </div>
  );
}
