import { useEffect, type ReactNode } from 'react';
import { Sidebar } from '../browser/sidebar.js';
import { useGallery } from '../gallery/gallery-state.js';
import { JobDialogs } from '../jobs/job-dialogs.js';
import { selectionOf, useNavigation } from '../state/navigation.js';
import { usePreferences } from '../state/preferences.js';
import { trackSelectedCopy } from '../state/selected-copy.js';
import { useSource } from '../state/source.js';
import { Columns } from '../ui/columns.js';
import { ErrorBoundary } from '../ui/error-boundary.js';
import { PathPicker } from '../ui/path-picker.js';
import { SelectionView } from '../viewers/selection-view.js';
import { Welcome } from '../welcome/welcome.js';
import { DropTarget } from './drop-target.js';
import { startFocusRecovery } from './focus-recovery.js';
import { Palette } from './palette.js';
import { useNativeMenu, useShortcuts } from './shortcuts.js';
import { SourceDialog } from './source-dialog.js';
import { Toasts } from './toasts.js';
import { TopBar } from './top-bar.js';

export function App(): ReactNode {
  const sessionId = useSource((state) => state.session?.id);
  const theme = usePreferences((state) => state.theme ?? 'system');
  const { fillsWindow } = useGallery();
  useEffect(() => {
    document.documentElement.dataset['theme'] = theme;
  }, [theme]);
  useEffect(trackSelectedCopy, []);
  useEffect(startFocusRecovery, []);
  useShortcuts();
  useNativeMenu();

  return (
    <>
      {sessionId === undefined ? (
        <Welcome />
      ) : (
        <div className="workspace">
          <TopBar />
          {/* The key drops everything that the last module put on screen. */}
          <Columns key={sessionId} id="sidebar" side="left" aside={<Sidebar />} isCovered={fillsWindow}>
            <GuardedSelection />
          </Columns>
        </div>
      )}
      <JobDialogs />
      <SourceDialog />
      <PathPicker />
      <Palette />
      <DropTarget />
      <Toasts />
    </>
  );
}

function GuardedSelection(): ReactNode {
  return (
    <ErrorBoundary subject={useNavigation(selectionOf)}>
      <SelectionView />
    </ErrorBoundary>
  );
}
