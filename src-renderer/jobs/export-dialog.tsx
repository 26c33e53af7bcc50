import { useState, type ReactNode } from 'react';
import { EXPORT_FORMATS, holdsAnimations, type GeneralFormat } from '../../src-shared/export/exported.js';
import { nameAt } from '../../src-shared/joined-names.js';
import { baseName, counted, safeFileName } from '../../src-shared/names.js';
import type { ExportJob } from '../../src-shared/requests.js';
import type { PackedSubjects } from '../../src-shared/subjects.js';
import { usePreferences } from '../state/preferences.js';
import { useSession } from '../state/source.js';
import { AnimationChecklist } from '../studio/animation-checklist.js';
import { AnimationSelect } from '../studio/animation-select.js';
import { Dialog } from '../ui/dialog.js';
import { Warnings } from '../ui/notice.js';
import { FolderField } from '../ui/path-picker.js';
import { Tabs } from '../ui/tabs.js';

/** What the viewport has, when its subject is the one exported. */
export interface Shown {
  readonly title: string;
  readonly animations: readonly string[];
  readonly animation?: string;
  readonly time: number;
}

export interface ExportForm {
  readonly format?: string;
  readonly name: string;
  readonly folder: string;
  readonly scope: (typeof SCOPES)[number]['id'];
  readonly chosen: readonly string[];
  readonly animation: string;
  readonly time: string;
  readonly height: string;
  readonly collision: boolean;
}

interface Props {
  readonly subjects: PackedSubjects;
  readonly shown?: Shown;
  readonly folder: string;
  readonly initialForm?: ExportForm;
  readonly onRun: (job: ExportJob, form: ExportForm) => void;
  readonly onClose: () => void;
}

const FORMATS: Record<GeneralFormat, { label: string; hint: string }> = {
  glb: {
    label: 'GLB',
    hint: 'One file with the skeleton, textures and animations. Best for Blender, Godot and Unity.',
  },
  gltf: { label: 'glTF', hint: 'The same, with the textures beside it as PNG files that you can edit.' },
  obj: { label: 'OBJ', hint: 'One pose, with textures and no skeleton.' },
  stl: { label: 'STL', hint: 'One pose for a 3D printer: Z up, in millimetres, standing on zero.' },
};

const SCOPES = [
  { id: 'all', label: 'All' },
  { id: 'chosen', label: 'Chosen' },
  { id: 'none', label: 'None' },
] as const;

export function ExportDialog({ subjects, shown, folder: lastFolder, initialForm, onRun, onClose }: Props): ReactNode {
  const formats = [...EXPORT_FORMATS.map((id) => ({ id, ...FORMATS[id] })), ...useSession().gameFormats];
  const lastFormat = usePreferences((state) => state.exportFormat);
  const [form, setForm] = useState<ExportForm>(
    initialForm ?? {
      format: lastFormat,
      name: '',
      folder: lastFolder,
      scope: 'all',
      chosen: shown?.animation ? [shown.animation] : [],
      animation: shown?.animation ?? '',
      time: (shown?.time ?? 0).toFixed(2),
      height: '',
      collision: false,
    },
  );
  const change = (changes: Partial<ExportForm>): void => setForm((current) => ({ ...current, ...changes }));
  const { folder, scope, chosen, animation, time, height, collision } = form;
  const { id: format, hint } = formats.find(({ id }) => id === form.format) ?? formats[0]!;
  const stem = form.name.trim().replace(new RegExp(`\\.${format}$`, 'i'), '');
  const isNameValid = stem === '' || stem === safeFileName(stem);

  function submit(): void {
    const pose =
      holdsAnimations(format) || !animation.trim() ? {} : { animation: animation.trim(), time: Number(time) };
    const animations =
      scope === 'all' ? scope : scope === 'none' ? [] : chosen.map((name) => name.trim()).filter(Boolean);
    const size = format === 'stl' && height ? { height: Number(height) } : {};
    const contents = { animations, collision, ...pose, ...size };
    onRun(
      {
        kind: 'export',
        subjects,
        format,
        folder: folder.trim(),
        name: stem || undefined,
        onConflict: 'ask',
        ...contents,
      },
      form,
    );
  }

  const count = subjects.ends.length;
  const what = shown?.title ?? (count === 1 ? baseName(nameAt(subjects, 0)) : counted(count, 'model'));
  return (
    <Dialog
      title={`Export ${what}`}
      action="Export"
      isReady={folder.trim() !== '' && isNameValid}
      onSubmit={submit}
      onClose={onClose}
    >
      <div className="field">
        <span>Format</span>
        <Tabs
          look="segments"
          label="Format"
          tabs={formats.map(({ id, label }) => ({ id, label }))}
          value={format}
          onChange={(value) => change({ format: value })}
        />
        <p className="hint">{hint}</p>
      </div>
      {holdsAnimations(format) ? (
        <div className="field" hidden={shown?.animations.length === 0}>
          <span>Animations</span>
          <Tabs
            look="segments"
            label="Animations"
            tabs={SCOPES}
            value={scope}
            onChange={(value) => change({ scope: value })}
          />
          {scope === 'chosen' && (
            <AnimationChoice
              known={shown?.animations}
              chosen={chosen}
              onChange={(value) => change({ chosen: value })}
            />
          )}
        </div>
      ) : (
        <div className="row">
          <div className="field">
            <span>Pose from animation</span>
            {shown ? (
              <AnimationSelect
                label="Pose from animation"
                names={shown.animations}
                value={animation}
                onChange={(value) => change({ animation: value })}
              />
            ) : (
              <input
                value={animation}
                aria-label="Pose from animation"
                placeholder="Rest pose"
                onChange={(event) => change({ animation: event.target.value })}
              />
            )}
          </div>
          <label className="field">
            <span>Time (s)</span>
            <input
              type="number"
              min={0}
              step="any"
              value={time}
              disabled={!animation}
              onChange={(event) => change({ time: event.target.value })}
            />
          </label>
          <label className="field" hidden={format !== 'stl'}>
            <span>Height (mm)</span>
            <input
              type="number"
              min={1}
              step="any"
              value={height}
              placeholder="Life size"
              onChange={(event) => change({ height: event.target.value })}
            />
          </label>
        </div>
      )}
      <label className="check">
        <input type="checkbox" checked={collision} onChange={() => change({ collision: !collision })} />
        With collision, as {format === 'stl' ? 'a second file' : 'separate meshes'}
      </label>
      {count === 1 && (
        <label className="field">
          <span>Name</span>
          <input
            value={form.name}
            placeholder="As the model"
            maxLength={200}
            spellCheck={false}
            aria-invalid={!isNameValid}
            onChange={(event) => change({ name: event.target.value })}
          />
        </label>
      )}
      {!isNameValid && <Warnings items={[`This is not a valid file name. Try "${safeFileName(stem)}".`]} />}
      <FolderField label="Folder" value={folder} onChange={(value) => change({ folder: value })} />
    </Dialog>
  );
}

interface ChoiceProps {
  /** Undefined for a batch, whose subjects differ. */
  readonly known?: readonly string[];
  readonly chosen: readonly string[];
  readonly onChange: (names: string[]) => void;
}

function AnimationChoice({ known, chosen, onChange }: ChoiceProps): ReactNode {
  if (!known) {
    return (
      <input
        aria-label="Animation names"
        placeholder="Names, with commas between"
        value={chosen.join(',')}
        onChange={(event) => onChange(event.target.value.split(','))}
      />
    );
  }
  return <AnimationChecklist names={known} chosen={chosen} onChange={onChange} />;
}
