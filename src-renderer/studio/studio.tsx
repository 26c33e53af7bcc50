import { Download } from 'lucide-react';
import { useSyncExternalStore, type ReactNode } from 'react';
import { baseName, counted } from '../../src-shared/names.js';
import type { Target } from '../../src-shared/requests.js';
import { clipTime } from '../../src-shared/scene/motion/clock.js';
import { countTriangles } from '../../src-shared/scene/scene.js';
import { packSubjects } from '../../src-shared/subjects.js';
import { askToExport } from '../jobs/job-dialogs.js';
import { ResetButton } from '../looks/look-panel.js';
import { tooltipOf } from '../shell/commands.js';
import { GameOffer } from '../shell/game-offer.js';
import { keyOf } from '../state/navigation.js';
import { useSession } from '../state/source.js';
import { Relations } from '../toolkit/uses/relations.js';
import { Busy, Failure } from '../ui/notice.js';
import { Frame } from '../viewers/frame.js';
import { isContextLost, onContextChange } from '../viewport/context.js';
import { Inspector } from './inspector.js';
import { usePlayback } from './playback.js';
import { useRememberedOptions } from './remembered-options.js';
import { StageNotes } from './stage-notes.js';
import { Stage } from './stage.js';
import { Timeline } from './timeline.js';
import { useShown, type Shown } from './use-shown.js';

interface Props {
  readonly target: Target;
  readonly modes: ReactNode;
  readonly copies: ReactNode;
}

function exportShown({ target, preview, clip }: Shown): void {
  const animations = preview.animations.map(({ name }) => name);
  const time = clipTime(clip, usePlayback.getState().time);
  askToExport(packSubjects([target]), { title: preview.title, animations, animation: clip?.name, time });
}

export function Studio({ target, modes, copies }: Props): ReactNode {
  const { value: shown, error, isLoading, play, showAsItIs } = useShown(target);
  useRememberedOptions(shown);
  const isLost = useSyncExternalStore(onContextChange, isContextLost);
  const { kind, wording } = useSession();
  const advice =
    kind === 'installation'
      ? wording.module && `Another ${wording.module.toLowerCase()} may have what it needs.`
      : undefined;
  const name = baseName((shown?.target ?? target).name);
  const title = shown?.preview.title ?? name;
  const scene = shown?.preview.scene;
  const facts = scene && [
    title !== name && name,
    counted(countTriangles(scene), 'triangle'),
    scene.emitters.length > 0 && counted(scene.emitters.length, 'emitter'),
    scene.lights.length > 0 && counted(scene.lights.length, 'light'),
  ];
  const actions = (
    <>
      {modes}
      <button
        id="save-selection"
        type="button"
        className="button primary"
        title={tooltipOf('export', 'Export for Blender, an engine or a printer')}
        disabled={!shown}
        onClick={() => shown && exportShown(shown)}
      >
        <Download aria-hidden /> Export…
      </button>
    </>
  );
  const aside = shown ? (
    <Inspector shown={shown} onPlay={play} copies={copies} />
  ) : (
    <div className="scroll padded">
      {copies}
      {error && <Relations key={keyOf(target)} target={target} />}
      {error && <ResetButton name={target.name} />}
    </div>
  );
  return (
    <Frame title={title} subtitle={facts?.filter(Boolean).join(' · ')} actions={actions} aside={aside}>
      <div className="stage-frame" aria-busy={isLoading || isLost}>
        <Stage shown={shown} />
        {error && (
          <Failure title="This cannot be shown" error={error} advice={advice}>
            <GameOffer />
          </Failure>
        )}
        {shown && <StageNotes shown={shown} onShowAsItIs={showAsItIs} />}
        <Busy when={isLoading || isLost}>{isLost ? 'Waiting for the graphics driver…' : 'Assembling…'}</Busy>
      </div>
      {shown && <Timeline shown={shown} onPlay={play} />}
    </Frame>
  );
}
