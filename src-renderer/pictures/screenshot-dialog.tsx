import { useCallback, useState, type ReactNode } from 'react';
import { LONGEST_SIDE } from '../../src-shared/image/picture-size.js';
import type { RgbaImage } from '../../src-shared/image/image.js';
import { safeFileName } from '../../src-shared/names.js';
import {
  BACKDROPS,
  DEFAULT_BACKDROP,
  DEFAULT_LIGHTING,
  type Direction,
  type Viewpoint,
} from '../../src-shared/staging.js';
import { usePreferences } from '../state/preferences.js';
import type { Shown } from '../studio/use-shown.js';
import { Dialog } from '../ui/dialog.js';
import { Busy, Failure } from '../ui/notice.js';
import { FolderField } from '../ui/path-picker.js';
import { Tabs } from '../ui/tabs.js';
import { Picture } from '../viewers/picture.js';
import { photograph } from '../viewport/photograph.js';
import { call } from '../workbench.js';
import { SelectField, StagingFields, type Staging } from './fields.js';
import { useSaving } from './saving.js';
import { useDrawing } from './use-drawing.js';

interface Props {
  readonly shown: Shown;
  readonly time: number;
  readonly viewpoint: Viewpoint;
  /** The viewport's, in device pixels. */
  readonly canvas: Size;
  readonly onClose: () => void;
}

interface Size {
  readonly width: number;
  readonly height: number;
}

const PRESETS: readonly (Size & { title: string })[] = [
  { title: 'Small square', width: 512, height: 512 },
  { title: 'Square', width: 1024, height: 1024 },
  { title: 'Large square', width: 2048, height: 2048 },
  { title: 'Full HD', width: 1920, height: 1080 },
  { title: '4K', width: 3840, height: 2160 },
  { title: 'Upright', width: 1080, height: 1920 },
  { title: 'A4 at 300 dpi', width: 2480, height: 3508 },
];
const CAMERAS = [
  { id: 'view', label: 'As in the view' },
  { id: 'fit', label: 'Fit the subject' },
] as const;
/** In CSS pixels. */
const PREVIEW: Size = { width: 440, height: 380 };

export function ScreenshotDialog({ shown, time, viewpoint: askedViewpoint, canvas, onClose }: Props): ReactNode {
  const { clip, preview } = shown;
  const { scene } = preview;
  const [viewpoint] = useState(askedViewpoint);
  const [presets] = useState(() => [{ title: 'As the view', width: canvas.width, height: canvas.height }, ...PRESETS]);
  const [typed, setTyped] = useState({ width: String(canvas.width), height: String(canvas.height) });
  const [camera, setCamera] = useState<(typeof CAMERAS)[number]['id']>('view');
  const [staging, setStaging] = useState<Staging>(() => {
    const { lighting = DEFAULT_LIGHTING, backdrop = DEFAULT_BACKDROP } = usePreferences.getState();
    return { lighting, backdrop };
  });
  const [name, setName] = useState(safeFileName(scene.name));

  const isSized = isSide(typed.width) && isSide(typed.height);
  // While a size is half typed, the preview keeps the shape of the view.
  const [width, height] = isSized
    ? [Number(typed.width), Number(typed.height)]
    : [presets[0]!.width, presets[0]!.height];
  const fit = Math.min(1, PREVIEW.width / width, PREVIEW.height / height);
  const draw = useCallback(
    (scale: number): Promise<RgbaImage> =>
      photograph(scene, clip, {
        width: Math.max(1, Math.round(width * scale)),
        height: Math.max(1, Math.round(height * scale)),
        time,
        ...staging,
        from: camera === 'view' ? viewpoint : directionOf(viewpoint),
      }),
    [scene, clip, width, height, time, staging, camera, viewpoint],
  );
  const drawing = useDrawing(useCallback(() => draw(Math.min(1, fit * devicePixelRatio)), [draw, fit]));
  const saving = useSaving({
    name: name.trim(),
    draw: () => draw(1),
    write: (image, destination) => call('savePicture', { ...destination, image }),
    onDone: onClose,
  });

  const preset = isSized ? presets.find((each) => each.width === width && each.height === height) : undefined;
  const sideField = (side: keyof Size, label: string): ReactNode => (
    <label className="field">
      <span>{label}</span>
      <input
        type="number"
        min={1}
        max={LONGEST_SIDE}
        value={typed[side]}
        aria-invalid={!isSide(typed[side])}
        onChange={(event) => setTyped({ ...typed, [side]: event.target.value })}
      />
    </label>
  );
  return (
    <Dialog
      title={`Screenshot of ${preview.title}`}
      className="picture-dialog"
      action="Save"
      isReady={isSized && saving.isReady}
      status={saving.status}
      onSubmit={saving.save}
      onClose={onClose}
    >
      <div className="picture-well" style={{ minHeight: PREVIEW.height }} aria-busy={drawing.isBusy}>
        {drawing.error && <Failure title="This cannot be drawn" error={drawing.error} />}
        {drawing.value && (
          <div role="img" aria-label="Preview" className="screenshot">
            <Picture
              image={drawing.value}
              channels="all"
              style={{ maxWidth: PREVIEW.width, maxHeight: PREVIEW.height }}
            />
          </div>
        )}
        <Busy when={drawing.isBusy}>Drawing…</Busy>
      </div>
      <div className="picture-settings">
        <SelectField
          label="Size"
          value={preset?.title ?? ''}
          choices={[
            ...presets.map((each) => [each.title, `${each.title}, ${each.width} × ${each.height}`] as const),
            ...(preset ? [] : [['', 'Custom'] as const]),
          ]}
          onChange={(title) => {
            const chosen = presets.find((each) => each.title === title);
            if (chosen) setTyped({ width: String(chosen.width), height: String(chosen.height) });
          }}
        />
        <div className="field">
          <div className="row">
            {sideField('width', 'Width')}
            {sideField('height', 'Height')}
          </div>
          {!isSized && (
            <p className="hint refusal" role="alert">
              Each side must be a whole number from 1 to {LONGEST_SIDE}.
            </p>
          )}
        </div>
        <div className="field">
          <span>Camera</span>
          <Tabs look="segments" label="Camera" tabs={CAMERAS} value={camera} onChange={setCamera} />
        </div>
        <StagingFields value={staging} backdrops={BACKDROPS} onChange={setStaging} />
        <label className="field">
          <span>Name</span>
          <input value={name} maxLength={200} onChange={(event) => setName(event.target.value)} />
        </label>
        <FolderField label="Folder" value={saving.folder} onChange={saving.setFolder} />
      </div>
    </Dialog>
  );
}

function isSide(text: string): boolean {
  return /^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= LONGEST_SIDE;
}

function directionOf({ position, target }: Viewpoint): Direction {
  const [x, y, z] = [position[0] - target[0], position[1] - target[1], position[2] - target[2]];
  const degrees = 180 / Math.PI;
  return { turn: Math.atan2(x, z) * degrees, tilt: Math.atan2(y, Math.hypot(x, z)) * degrees };
}
