import type { ReactNode } from 'react';
import { LookPanel } from '../looks/look-panel.js';
import { keyOf } from '../state/navigation.js';
import { savePreferences, usePreferences } from '../state/preferences.js';
import { Tabs } from '../ui/tabs.js';
import { AnimationList } from './animation-list.js';
import { FilesUsed, listWarnings } from './files.js';
import { MaterialList, NodeTree } from './structure.js';
import type { Shown } from './use-shown.js';

type InspectorTab = 'look' | 'animations' | 'nodes' | 'materials' | 'files';

export function showInspectorTab(inspectorTab: InspectorTab): void {
  savePreferences({ inspectorTab });
}

interface Props {
  readonly shown: Shown;
  readonly onPlay: (animation: string) => void;
  /** The copies of the subject's own file. */
  readonly copies: ReactNode;
}

export function Inspector({ shown, onPlay, copies }: Props): ReactNode {
  const { preview, target } = shown;
  const { scene } = preview;
  const tabs = [
    ...(preview.controls.length > 0 ? ([{ id: 'look', label: 'Look' }] as const) : []),
    { id: 'animations', label: 'Animations' },
    { id: 'nodes', label: 'Nodes' },
    { id: 'materials', label: 'Materials' },
    { id: 'files', label: 'Files', badge: preview.missingResources.length + listWarnings(preview).length },
  ] as const;
  const wanted = usePreferences((state) => state.inspectorTab ?? 'look');
  const fallback = preview.animations.length > 0 ? 'animations' : 'files';
  const tab = tabs.find(({ id }) => id === wanted)?.id ?? fallback;
  return (
    <>
      <Tabs label="Details" tabs={tabs} value={tab} onChange={showInspectorTab} />
      {tab === 'look' && <LookPanel key={keyOf(target)} shown={shown} />}
      {tab === 'animations' && <AnimationList key={keyOf(target)} shown={shown} onPlay={onPlay} />}
      {tab === 'nodes' && <NodeTree key={keyOf(target)} target={target} scene={scene} />}
      {tab === 'materials' && <MaterialList scene={scene} />}
      {tab === 'files' && (
        <div className="scroll padded">
          {copies}
          <FilesUsed shown={shown} />
        </div>
      )}
    </>
  );
}
