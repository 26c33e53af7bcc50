import { FolderOpen, FolderSearch, Gamepad2, LayoutGrid, MousePointerClick } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Diagnostic } from '../../src-shared/diagnostics/diagnostic.js';
import type { NamedPath } from '../../src-shared/games/game.js';
import { counted } from '../../src-shared/names.js';
import { toggleGallery } from '../gallery/gallery-state.js';
import { chooseAndOpen, shortcutOf, tooltipOf } from '../shell/commands.js';
import { showSidebarTab } from '../state/navigation.js';
import { openSource, requestFor, useSession } from '../state/source.js';
import { useRequest } from '../state/use-request.js';
import { Empty, Warnings } from '../ui/notice.js';

const MAX_WARNING_COUNT = 3;

/** The centre, until something is selected. */
export function NothingChosen(): ReactNode {
  const { resourceCount, layers, warnings, gameName, subjectLists } = useSession();
  if (resourceCount === 0 || warnings.some(({ code }) => code === 'no-game-files')) return <NothingFound />;
  return (
    <Empty icon={MousePointerClick} title="Pick something on the left">
      <p>
        {gameName}: {counted(resourceCount, 'resource')} in {counted(layers.length, 'layer')}. Search with{' '}
        {shortcutOf('search')}, or drop a file here.
      </p>
      {subjectLists.some(({ count }) => count > 0) && (
        <button type="button" className="button" title={tooltipOf('gallery')} onClick={browsePictures}>
          <LayoutGrid aria-hidden /> Browse the pictures
        </button>
      )}
      {warnings.some(({ data }) => data?.['reason'] === 'installation') && <SkippedInstallations />}
      <FirstWarnings warnings={warnings} />
    </Empty>
  );
}

function InstallationButtons({ installations }: { installations: readonly NamedPath[] }): ReactNode {
  return installations.map(({ name, path }) => (
    <button key={path} type="button" className="button primary" onClick={() => void openSource(requestFor(path))}>
      <Gamepad2 aria-hidden /> Open “{name}”
    </button>
  ));
}

function SkippedInstallations(): ReactNode {
  const { value: installations = [] } = useRequest('installationsInSource', undefined);
  return <InstallationButtons installations={installations} />;
}

function FirstWarnings({ warnings }: { warnings: readonly Diagnostic[] }): ReactNode {
  const omittedCount = warnings.length - MAX_WARNING_COUNT;
  return (
    <>
      <Warnings items={warnings.slice(0, MAX_WARNING_COUNT)} />
      {omittedCount > 0 && <p>Problems lists {counted(omittedCount, 'more warning')}.</p>}
    </>
  );
}

function browsePictures(): void {
  showSidebarTab('subjects');
  toggleGallery();
}

function NothingFound(): ReactNode {
  const { title, warnings } = useSession();
  const { value: installations = [] } = useRequest('installationsInSource', undefined);
  return (
    <Empty icon={FolderSearch} title={`No game's files were found in ${title}`}>
      <p>
        {installations.length > 0
          ? 'There is an installation inside it.'
          : "Open the game's own folder, or the one that has the models or archives."}
      </p>
      <InstallationButtons installations={installations} />
      <button type="button" className="button" title={tooltipOf('openFolder')} onClick={() => chooseAndOpen('folder')}>
        <FolderOpen aria-hidden /> Open another folder…
      </button>
      <FirstWarnings warnings={warnings.filter(({ code }) => code !== 'no-game-files')} />
    </Empty>
  );
}
