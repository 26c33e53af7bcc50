import { Ghost, Scan, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../src-shared/names.js';
import { guidesIn, isOnlyCollision } from '../../src-shared/scene/guides.js';
import { isBlank } from '../../src-shared/scene/scene.js';
import { PictureButtons } from '../pictures/picture-buttons.js';
import { changeOptions } from '../state/navigation.js';
import { summarizeMissing, toMissingResources } from '../toolkit/uses/missing-resources.js';
import { IconButton } from '../ui/icon-button.js';
import { Empty } from '../ui/notice.js';
import { HUMAN_HEIGHT } from '../viewport/mannequin.js';
import { sharedViewport } from '../viewport/viewport.js';
import { listWarnings } from './files.js';
import { showInspectorTab } from './inspector.js';
import { Legends } from './legend.js';
import { PickedMesh } from './picked-mesh.js';
import type { Shown } from './use-shown.js';
import { ViewMenu } from './view-menu.js';
import { toggleOverlay, useView } from './view-settings.js';

/** The tools and notices that lie over the viewport. */
export function StageNotes({ shown, onShowAsItIs }: { shown: Shown; onShowAsItIs: () => void }): ReactNode {
  const { target, preview, staleBecause } = shown;
  const { omitted } = preview.scene;
  const missing = toMissingResources(preview.missingResources);
  const warnings = listWarnings(preview);
  const isExplained = useView(({ overlays }) => overlays.size > 0);
  const faults = [
    missing.length > 0 && summarizeMissing(missing),
    warnings.length > 0 && counted(warnings.length, 'warning'),
  ];
  return (
    <>
      {isBlank(preview.scene) && !isExplained && !preview.scene.isSkeleton && !isOnlyCollision(preview.scene) && (
        <Empty icon={Ghost} title="Nothing is drawn">
          <p>
            {missing.length > 0
              ? 'Files that it needs are missing. They are named under Files.'
              : 'It has no visible mesh. That is right for a skeleton or an invisible body.'}
          </p>
          {guidesIn(preview.scene, 'hidden').length > 0 && (
            <button type="button" className="button" onClick={() => toggleOverlay('hidden')}>
              Show its hidden meshes
            </button>
          )}
        </Empty>
      )}
      <Labels />
      <div className="stage-top">
        {staleBecause && (
          <div className="pill warning stale" role="alert">
            <TriangleAlert aria-hidden />
            <span className="selectable">
              <strong>This is the last good picture.</strong> {staleBecause}
            </span>
            <button type="button" className="link" onClick={onShowAsItIs}>
              Show it as it is
            </button>
          </div>
        )}
        {faults.some(Boolean) && (
          <button type="button" className="pill warning" onClick={() => showInspectorTab('files')}>
            <TriangleAlert aria-hidden /> {faults.filter(Boolean).join(' · ')}
          </button>
        )}
        {preview.remedies.map(({ problem, action, options }) => (
          <span key={action} className="pill">
            {problem}
            <button
              type="button"
              className="link"
              onClick={() => {
                sharedViewport()?.frameNextScene();
                changeOptions(target.name, options);
              }}
            >
              {action}
            </button>
          </span>
        ))}
      </div>
      <div className="stage-tools">
        <IconButton icon={Scan} label="Frame" shortcut="F" onClick={() => sharedViewport()?.frame()} />
        <ViewMenu scene={preview.scene} />
        <PictureButtons shown={shown} />
      </div>
      <div className="stage-bottom">
        <Legends scene={preview.scene} />
        <PickedMesh preview={preview} />
        <Measures />
        {isOnlyCollision(preview.scene) && <p className="stage-note">It has no visible mesh. This is its collision</p>}
        {omitted.length > 0 && <p className="stage-note clipped">Not shown: {omitted.join(', ')}</p>}
      </div>
    </>
  );
}

function Labels(): ReactNode {
  const labels = useView((state) => state.labels) ?? [];
  return Array.from(labels.entries(), ([index, { text, x, y }]) => (
    <span key={index} className="stage-note stage-label" style={{ left: `${x * 100}%`, top: `${y * 100}%` }}>
      {text}
    </span>
  ));
}

/** Apart, as the bounds change on every frame. */
function Measures(): ReactNode {
  const bounds = useView((state) => state.bounds);
  const hasHuman = useView(({ overlays }) => overlays.has('human'));
  const looksThrough = useView(({ camera }) => camera !== undefined);
  const sizeAlong = (axis: 0 | 1 | 2): string => (bounds ? bounds.max[axis] - bounds.min[axis] : 0).toFixed(2);
  const notes = [
    bounds && `${sizeAlong(0)} m wide, ${sizeAlong(2)} m deep, ${sizeAlong(1)} m tall`,
    hasHuman && `The human is ${HUMAN_HEIGHT} m tall`,
    looksThrough && 'Looking through its own camera. Drag to leave it',
  ].filter(Boolean);
  return notes.length > 0 && <p className="stage-note">{notes.join(' · ')}</p>;
}
