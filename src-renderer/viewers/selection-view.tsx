import { useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { OUTSIDE } from '../../src-shared/games/resources.js';
import { baseName } from '../../src-shared/names.js';
import type { Selection } from '../../src-shared/requests.js';
import { askForOpeningOptions } from '../looks/opening.js';
import { recordOpenedLook } from '../looks/saved-looks.js';
import { keyOf, selectionOf, useNavigation } from '../state/navigation.js';
import { findCopyIndex } from '../state/selected-copy.js';
import { useLoad } from '../state/use-request.js';
import { Studio } from '../studio/studio.js';
import { ComparisonView } from '../toolkit/explain/comparison-view.js';
import { useComparison } from '../toolkit/explain/comparison.js';
import { StructureView } from '../toolkit/structure/structure-view.js';
import { Failure } from '../ui/notice.js';
import { Tabs } from '../ui/tabs.js';
import { call } from '../workbench.js';
import { ArchiveActions } from '../browser/archive-actions.js';
import { Copies } from './copies.js';
import { FileView } from './file-view.js';
import { LostCopy } from '../browser/lost-copy.js';
import { NothingChosen } from './nothing-chosen.js';
import { useHasPendingLine } from './text-viewer.js';

const MODES = [
  { id: 'preview', label: 'Preview' },
  { id: 'content', label: 'Content' },
  { id: 'blocks', label: 'Blocks' },
  { id: 'bytes', label: 'Bytes' },
] as const;
type Mode = (typeof MODES)[number]['id'];

export function SelectionView(): ReactNode {
  const selection = useNavigation(selectionOf);
  const { comparison } = useComparison();
  if (comparison) return <ComparisonView comparison={comparison} />;
  if (selection) return <TargetView wanted={selection} />;
  return (
    <main className="pane centre">
      <NothingChosen />
    </main>
  );
}

function TargetView({ wanted }: { wanted: Selection }): ReactNode {
  const { value, error } = useLoad(wanted, async () => {
    const inspection = await call('inspect', wanted);
    const copyIndex = findCopyIndex(wanted, inspection);
    const target = { name: wanted.name, copy: copyIndex || undefined };
    const [winner] = inspection.copies;
    if (inspection.isSubject) askForOpeningOptions(target);
    if (winner?.kind === OUTSIDE) recordOpenedLook(winner.file);
    return { selection: wanted, target, inspection, isLost: copyIndex === undefined };
  });
  const [chosen, setChosen] = useState<{ name: string; mode: Mode }>();
  const hasPendingLine = useHasPendingLine(wanted);
  if (hasPendingLine && (chosen?.name !== wanted.name || chosen.mode !== 'content'))
    setChosen({ name: wanted.name, mode: 'content' });
  if (value?.isLost) return <LostCopy selection={value.selection} winningLayer={value.inspection.copies[0]?.layer} />;
  if (error && wanted.layerId !== undefined) return <LostCopy selection={wanted} />;
  if (!value) {
    const advice = 'It may have been moved or deleted, or belong to another module or map.';
    return (
      <main className="pane centre">
        {error && <Failure title={`${baseName(wanted.name)} cannot be opened`} error={error} advice={advice} />}
      </main>
    );
  }

  const { target, inspection } = value;
  const { isSubject, hasStructure } = inspection;
  const isFile = inspection.copies.length > 0;
  const offered = { preview: isSubject, content: isFile && !hasStructure, blocks: hasStructure, bytes: isFile };
  const tabs = MODES.filter(({ id }) => offered[id]);
  // Whoever looks at one file's blocks is likely to want the next one's.
  const isKept = chosen?.name === target.name || (chosen?.mode === 'blocks' && hasStructure);
  const mode = chosen && isKept ? chosen.mode : tabs[0]!.id;
  const changeMode = (id: Mode): void => {
    flushSync(() => setChosen({ name: target.name, mode: id }));
    // The tabs are made anew with the viewer, and would drop the keyboard's focus.
    document.querySelector<HTMLElement>('[aria-label=View] [aria-selected=true]')?.focus();
  };
  const modes = tabs.length > 1 && <Tabs look="segments" label="View" tabs={tabs} value={mode} onChange={changeMode} />;
  const copies = <Copies target={target} inspection={inspection} />;
  if (mode === 'preview') return <Studio target={target} modes={modes} copies={copies} />;
  const copy = inspection.copies[target.copy ?? 0] ?? inspection.copies[0]!;
  if (mode === 'blocks') return <StructureView key={keyOf(target)} target={target} copy={copy} modes={modes} />;
  return (
    <FileView
      key={keyOf(target)}
      target={target}
      copy={copy}
      showsBytes={mode === 'bytes'}
      modes={modes}
      copies={
        <>
          {copy.storage === 'folder' && !isSubject && <ArchiveActions file={copy.file} />}
          {copies}
        </>
      }
    />
  );
}
