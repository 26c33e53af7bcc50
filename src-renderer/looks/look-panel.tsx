import './looks.css';
import { Redo2, Save, Undo2, Users } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import type { Control } from '../../src-shared/games/controls.js';
import { shortcutOf, tooltipOf } from '../shell/commands.js';
import { optionsOf, redoOptions, resetOptions, undoOptions, useDressing, useNavigation } from '../state/navigation.js';
import { savePreferences, usePreferences } from '../state/preferences.js';
import type { Shown } from '../studio/use-shown.js';
import { Controls } from '../ui/controls.js';
import { IconButton } from '../ui/icon-button.js';
import { Section } from '../ui/section.js';
import { sharedViewport } from '../viewport/viewport.js';
import { FitsDialog } from './fits-dialog.js';
import { SaveLookDialog } from './save-look-dialog.js';
import { useHasUnsavedChanges } from './unsaved-tag.js';

const isMode = (control: Control): boolean => control.kind === 'choice' && control.isMode === true;
const hasTwin = (control: Control): boolean => control.kind === 'choice' && control.twin !== undefined;

export function LookPanel({ shown: { preview, target } }: { shown: Shown }): ReactNode {
  const [dialog, setDialog] = useState<'fits' | 'save'>();
  const hasUnsavedChanges = useHasUnsavedChanges(target.name);
  const close = (): void => setDialog(undefined);
  useFramingOnChange(target.name, preview.controls.flatMap(({ controls }) => controls).find(isMode)?.id);
  return (
    <>
      <div className="scroll look">
        {preview.controls.map(({ title, controls }, index) => (
          <Section key={title} title={title}>
            {controls.some(hasTwin) && <SideLink />}
            <Controls target={target} base={preview.base} controls={controls} />
            {index === 0 && preview.hasFits && (
              <button type="button" className="button fits-button" onClick={() => setDialog('fits')}>
                <Users aria-hidden /> On every body…
              </button>
            )}
          </Section>
        ))}
      </div>
      {hasUnsavedChanges && <p className="hint unsaved-note">Unsaved changes are kept until you save or reset them.</p>}
      <footer className="look-footer">
        <ResetButton name={target.name} />
        <button
          id="save-look"
          type="button"
          className="button"
          title={tooltipOf('saveLook')}
          onClick={() => setDialog('save')}
        >
          <Save aria-hidden /> <span className="clipped">Save look…</span>
        </button>
      </footer>
      {dialog === 'fits' && <FitsDialog target={target} base={preview.base} title={preview.title} onClose={close} />}
      {dialog === 'save' && <SaveLookDialog target={target} title={preview.title} onClose={close} />}
    </>
  );
}

/** Frames the view anew when an option changes, by whatever means. */
function useFramingOnChange(name: string, id: string | undefined): void {
  useEffect(() => {
    if (id === undefined) return undefined;
    let last = optionsOf(name)[id];
    return useNavigation.subscribe(() => {
      if (optionsOf(name)[id] !== last) sharedViewport()?.frameNextScene();
      last = optionsOf(name)[id];
    });
  }, [name, id]);
}

function SideLink(): ReactNode {
  const isLinked = usePreferences((state) => state.linksSides ?? false);
  return (
    <label className="check side-link">
      <input type="checkbox" checked={isLinked} onChange={() => savePreferences({ linksSides: !isLinked })} />
      Link left and right
    </label>
  );
}

/** With undo and redo, which are also the way out of a change that cannot be shown. */
export function ResetButton({ name }: { name: string }): ReactNode {
  const { canUndo, canRedo, isChanged } = useDressing(name);
  return (
    <div className="look-history">
      <IconButton
        icon={Undo2}
        label="Undo"
        shortcut={shortcutOf('undo')}
        disabled={!canUndo}
        onClick={() => undoOptions(name)}
      />
      <IconButton
        icon={Redo2}
        label="Redo"
        shortcut={shortcutOf('redo')}
        disabled={!canRedo}
        onClick={() => redoOptions(name)}
      />
      <button type="button" className="button" disabled={!isChanged} onClick={() => resetOptions(name)}>
        Reset
      </button>
    </div>
  );
}
