import { RotateCcw } from 'lucide-react';
import { useCallback, useMemo, useState, type ReactNode } from 'react';
import type { PortraitFormat } from '../../src-shared/api/pictures.js';
import type { PortraitSize } from '../../src-shared/games/portraits.js';
import type { RgbaImage } from '../../src-shared/image/image.js';
import {
  compose,
  cutPortraits,
  DEFAULT_FRAMING,
  DEFAULT_PORTRAIT_BACKDROP,
  masterSize,
  PORTRAIT_BACKDROPS,
  STEEPEST_TILT,
  ZOOM_RANGE,
  type Framing,
} from '../../src-shared/portraits/composition.js';
import { FaceFinder } from '../../src-shared/portraits/face.js';
import type { Subject } from '../../src-shared/requests.js';
import { spanOf } from '../../src-shared/scene/motion/clock.js';
import { DEFAULT_LIGHTING } from '../../src-shared/staging.js';
import { useOptions } from '../state/navigation.js';
import { usePreferences } from '../state/preferences.js';
import { useLoad, useRequest } from '../state/use-request.js';
import { AnimationSelect } from '../studio/animation-select.js';
import { timelineOf } from '../studio/playback.js';
import { REST_POSE, type Shown } from '../studio/use-shown.js';
import { Dialog } from '../ui/dialog.js';
import { IconButton } from '../ui/icon-button.js';
import { Busy, Failure } from '../ui/notice.js';
import { FolderField } from '../ui/path-picker.js';
import { Picture } from '../viewers/picture.js';
import { photograph } from '../viewport/photograph.js';
import { call } from '../workbench.js';
import { Slider, StagingFields, type Staging } from './fields.js';
import { useSaving } from './saving.js';
import { useDrawing } from './use-drawing.js';
import { Viewfinder } from './viewfinder.js';

interface Props {
  readonly shown: Shown;
  readonly time: number;
  readonly format: PortraitFormat;
  readonly onClose: () => void;
}

export function PortraitDialog({ shown, time: clock, format, onClose }: Props): ReactNode {
  const { sizes } = format;
  const { target, preview } = shown;
  const subject = { ...target, options: useOptions(target.name) };
  const [animation, setAnimation] = useState(shown.clip?.name ?? REST_POSE);
  const [time, setTime] = useState(() => timeWithin(shown, clock));
  const [framing, setFraming] = useState(DEFAULT_FRAMING);
  const [staging, setStaging] = useState<Staging>(() => {
    const { lighting = DEFAULT_LIGHTING, backdrop } = usePreferences.getState();
    return { lighting, backdrop: PORTRAIT_BACKDROPS.find((each) => each === backdrop) ?? DEFAULT_PORTRAIT_BACKDROP };
  });
  const [name, setName] = useState(format.suggestedName);
  const files = useRequest('portraitFiles', { name: name.trim() });

  // A clip's tracks go by its own Scene's node numbers, so the two change together.
  const posed = useLoad([shown.previewKey, animation], async () => {
    if (animation === shown.clip?.name) return { scene: preview.scene, clip: shown.clip };
    return {
      scene: preview.scene,
      clip: animation === REST_POSE ? undefined : await call('clip', { subject, animation }),
    };
  });
  const { scene, clip } = posed.value ?? { scene: preview.scene, clip: shown.clip };
  const finder = useMemo(() => new FaceFinder(scene), [scene]);
  const face = useMemo(() => finder.at(clip, time), [finder, clip, time]);
  const composition = useMemo(() => compose(face, framing, sizes), [face, framing, sizes]);
  const draw = useCallback(
    async (scale?: number): Promise<RgbaImage[]> => {
      const shot = { ...masterSize(sizes, scale), time, ...staging, from: composition.from };
      return cutPortraits(await photograph(scene, clip, shot), composition, sizes);
    },
    [scene, clip, time, staging, composition, sizes],
  );
  const drawing = useDrawing(
    useCallback(() => draw(1), [draw]),
    draw,
  );
  const saving = useSaving({
    name: name.trim(),
    draw: async () => (!drawing.isBusy && drawing.value) || draw(),
    write: (pictures, destination) => call('savePortraits', { ...destination, pictures }),
    onDone: onClose,
  });

  const error = posed.error ?? drawing.error;
  const pictureAt = (index: number): ReactNode =>
    drawing.value && <Picture image={drawing.value[index]!} channels="all" />;
  const figureAt = (index: number): ReactNode => (
    <Captioned key={index} size={sizes[index]!} caption={sizes[index]!.title}>
      {pictureAt(index)}
    </Captioned>
  );
  return (
    <Dialog
      title={`Portrait of ${preview.title}`}
      className="picture-dialog"
      action="Save"
      isReady={saving.isReady && !files.error && !posed.error && !posed.isLoading}
      status={saving.status}
      onSubmit={saving.save}
      onClose={onClose}
    >
      <div className="picture-well" aria-busy={drawing.isBusy || posed.isLoading}>
        {error && <Failure title="This cannot be drawn" error={error} />}
        <div className="portraits" hidden={error !== undefined}>
          <Viewfinder size={sizes[0]!} closest={composition.crops.at(-1)!} onChange={setFraming}>
            {pictureAt(0)}
          </Viewfinder>
          <div className="smaller-portraits">
            <div>
              {sizes[1] && figureAt(1)}
              <CurrentPortrait subject={subject} size={sizes[1] ?? sizes[0]!} />
            </div>
            <div>{[...sizes.keys()].slice(2).map(figureAt)}</div>
          </div>
        </div>
        <p className="hint" hidden={error !== undefined}>
          {!face.isHead && 'No head was found: move the face into the outline. '}
          Drag to turn, Shift and drag to move, scroll to zoom.
        </p>
        <Busy when={!drawing.value && !error}>Drawing…</Busy>
      </div>
      <div className="picture-settings">
        <div className="field" hidden={preview.animations.length === 0 && spanOf(scene, clip) === 0}>
          <span>Pose</span>
          <AnimationSelect
            label="Pose"
            disabled={shown.staleBecause !== undefined}
            value={animation}
            names={preview.animations.map((each) => each.name)}
            onChange={(chosen) => {
              setAnimation(chosen);
              setTime(0);
            }}
          />
          <Slider
            label="Time"
            value={time}
            text={`${time.toFixed(2)} s`}
            min={0}
            max={spanOf(scene, clip)}
            step={0.01}
            onChange={setTime}
          />
        </div>
        <FrameFields framing={framing} onChange={setFraming} />
        <StagingFields value={staging} backdrops={PORTRAIT_BACKDROPS} onChange={setStaging} />
        <div className="field">
          <label className="field">
            <span>Name</span>
            <input
              value={name}
              maxLength={200}
              aria-invalid={files.error !== undefined}
              onChange={(event) => setName(event.target.value)}
            />
          </label>
          {files.error ? (
            <p className="hint refusal" role="alert">
              {files.error}.
            </p>
          ) : (
            <p className="hint">
              {files.value && `${files.value[0]} to ${files.value.at(-1)}.`} {format.advice}
            </p>
          )}
        </div>
        <FolderField label="Folder" value={saving.folder} onChange={saving.setFolder} />
      </div>
    </Dialog>
  );
}

function FrameFields({ framing, onChange }: { framing: Framing; onChange: (framing: Framing) => void }): ReactNode {
  const { turn, tilt, zoom, closeUp } = framing;
  const change = (changes: Partial<Framing>): void => onChange({ ...framing, ...changes });
  return (
    <div className="field frame-fields">
      <span>Frame</span>
      <IconButton icon={RotateCcw} label="Frame the face again" onClick={() => onChange(DEFAULT_FRAMING)} />
      <Slider
        label="Turn"
        value={Math.round(turn)}
        text={`${Math.round(turn)}°`}
        min={-180}
        max={180}
        step={1}
        onChange={(value) => change({ turn: value })}
      />
      <Slider
        label="Tilt"
        value={Math.round(tilt)}
        text={`${Math.round(tilt)}°`}
        min={-STEEPEST_TILT}
        max={STEEPEST_TILT}
        step={1}
        onChange={(value) => change({ tilt: value })}
      />
      <Slider
        label="Zoom"
        value={Math.log2(zoom)}
        text={`${Math.round(zoom * 100)}%`}
        min={Math.log2(ZOOM_RANGE.least)}
        max={Math.log2(ZOOM_RANGE.most)}
        step={0.05}
        onChange={(value) => change({ zoom: 2 ** value })}
      />
      <Slider
        label="Close-up"
        value={closeUp}
        text={`${Math.round(closeUp * 100)}%`}
        min={0}
        max={1}
        step={0.05}
        onChange={(value) => change({ closeUp: value })}
      />
    </div>
  );
}

function Captioned({
  size,
  caption,
  title,
  children,
}: {
  size: PortraitSize;
  caption: string;
  title?: string;
  children: ReactNode;
}): ReactNode {
  const { width, height } = size;
  return (
    <figure title={title ?? `${width} × ${height}`}>
      <div style={{ width, height }}>{children}</div>
      <figcaption className="hint">{caption}</figcaption>
    </figure>
  );
}

/** The one that the game shows now, to compare with. */
function CurrentPortrait({ subject, size }: { subject: Subject; size: PortraitSize }): ReactNode {
  const { value, error } = useRequest('currentPortrait', subject);
  if (error) return <p className="hint">Its present portrait cannot be shown. {error}</p>;
  return (
    value && (
      <Captioned size={size} caption="In the game now" title={value.name}>
        <Picture image={value.image} channels="colour" />
      </Captioned>
    )
  );
}

/** The clock runs on past a clip's end. */
function timeWithin(shown: Shown, clock: number): number {
  const { span, loops } = timelineOf(shown);
  return span === 0 ? 0 : Math.floor((loops ? clock % span : Math.min(clock, span)) * 100) / 100;
}
