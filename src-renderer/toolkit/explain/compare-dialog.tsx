import { useState, type ReactNode } from 'react';
import type { ContainerName, NamedSide } from '../../../src-shared/api/explain.js';
import { OUTSIDE } from '../../../src-shared/games/resources.js';
import { baseName } from '../../../src-shared/names.js';
import type { Target } from '../../../src-shared/requests.js';
import { getDistinctLabels } from '../../../src-shared/toolkit/explain/distinct-labels.js';
import { useSession } from '../../state/source.js';
import { showError } from '../../state/toasts.js';
import { useLoad } from '../../state/use-request.js';
import { Dialog } from '../../ui/dialog.js';
import { pickPath } from '../../ui/path-picker.js';
import { call } from '../../workbench.js';
import type { ToolProps } from '../tool.js';
import { showComparison, type Comparison } from './comparison.js';

type Option = { readonly id: string; readonly group: string; readonly label: string; readonly path?: string } & (
  { readonly within: ContainerName } | { readonly target: Target }
);

const BROWSE = { file: 'A file or archive…', folder: 'A folder…' } as const;

/** A file is compared with a container's copy of its name. */
function comparisonOf(from: Option, to: Option): Comparison {
  if ('within' in from && 'within' in to) {
    const [fromLabel, toLabel] = getDistinctLabels(from, to);
    return {
      kind: 'containers',
      from: { within: from.within, label: fromLabel },
      to: { within: to.within, label: toLabel },
    };
  }
  const sideOf = (own: Option, other: Option): NamedSide =>
    'target' in own ? own.target : { within: own.within, name: 'target' in other ? baseName(other.target.name) : '' };
  return { kind: 'files', from: sideOf(from, to), to: sideOf(to, from) };
}

/** Two options of one label are told apart by their paths. */
function getOptionText(option: Option, options: readonly Option[]): string {
  const duplicate = options.find(
    (other) => other.label === option.label && other.path !== option.path && other.group === option.group,
  );
  return duplicate ? getDistinctLabels(option, duplicate)[0] : option.label;
}

async function browse(kind: 'file' | 'folder'): Promise<Option | undefined> {
  const path = await pickPath(kind, 'Compare');
  if (path === undefined) return undefined;
  const option = { id: `path ${path}`, group: 'From disk', label: baseName(path), path };
  return (await call('identify', { path })).kind === 'file'
    ? { ...option, target: { name: path } }
    : { ...option, within: path };
}

export function CompareDialog({ targets: [selected], onClose }: ToolProps): ReactNode {
  const { modules, module, layers, wording } = useSession();
  const { value: copies = [] } = useLoad(selected, async () =>
    selected ? (await call('inspect', selected)).copies : [],
  );
  const [browsed, setBrowsed] = useState<readonly Option[]>([]);
  const [chosen, setChosen] = useState<{ from?: string; to?: string }>({});
  const isByPath = copies[0]?.kind === OUTSIDE;
  const options: Option[] = [
    ...copies.map(({ name, layer }, copy) => {
      const target = isByPath && copy > 0 ? { name, copy: copy - 1 } : { name: selected!.name, copy };
      return { id: `copy ${copy}`, group: 'The open resource', label: `${name} in ${layer}`, target };
    }),
    ...modules.map(({ name, path }) => ({
      id: `module ${path}`,
      group: `${wording.module ?? 'Archive'}s, with all that they load`,
      label: name,
      within: path,
      path,
    })),
    ...layers.map(({ label, path }, within) => ({ id: `layer ${within}`, group: 'Layers', label, path, within })),
    ...browsed,
  ];
  const defaults = copies.length > 1 ? { from: 'copy 1', to: 'copy 0' } : { from: module && `module ${module.path}` };
  const ids = { ...defaults, ...chosen };
  const [from, to] = [ids.from, ids.to].map((id) => options.find((option) => option.id === id));

  async function choose(side: 'from' | 'to', value: string): Promise<void> {
    const isBrowse = value === 'file' || value === 'folder';
    const picked = isBrowse ? await browse(value) : undefined;
    if (picked) setBrowsed((all) => [...all.filter(({ id }) => id !== picked.id), picked]);
    if (picked || !isBrowse) setChosen((before) => ({ ...before, [side]: picked?.id ?? value }));
  }

  const picker = (side: 'from' | 'to', label: string, value: Option | undefined): ReactNode => (
    <label className="field">
      <span>{label}</span>
      <select
        aria-label={label}
        value={value?.id ?? ''}
        onChange={(event) => void choose(side, event.target.value).catch(showError)}
      >
        <option value="" disabled>
          Choose…
        </option>
        {[...new Set(options.map(({ group }) => group))].map((group) => (
          <optgroup key={group} label={group}>
            {options
              .filter((option) => option.group === group)
              .map((option) => (
                <option key={option.id} value={option.id}>
                  {getOptionText(option, options)}
                </option>
              ))}
          </optgroup>
        ))}
        {Object.entries(BROWSE).map(([kind, text]) => (
          <option key={kind} value={kind}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );

  return (
    <Dialog
      title="Compare"
      action="Compare"
      isReady={from !== undefined && to !== undefined && from !== to}
      onSubmit={() => {
        showComparison(comparisonOf(from!, to!));
        onClose();
      }}
      onClose={onClose}
    >
      {picker('from', 'From', from)}
      {picker('to', 'To', to)}
      <p className="hint">
        Two files show how they differ. Two archives, layers or load orders list what was added, removed and changed.
      </p>
    </Dialog>
  );
}
