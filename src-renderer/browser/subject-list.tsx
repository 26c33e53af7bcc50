import type { ReactNode } from 'react';
import { SAVED_LOOKS_LIST } from '../../src-shared/look-file.js';
import { GalleryTools } from '../gallery/gallery-tools.js';
import { showSidebarTab, useNavigation } from '../state/navigation.js';
import { useSession } from '../state/source.js';
import { formatCount } from '../ui/format.js';
import { LayerFilter, useLayerPosition } from './layer-filter.js';
import { Listing } from './listing.js';
import { useListing } from './use-listing.js';

const SAVED_LOOKS = { id: SAVED_LOOKS_LIST, title: 'Saved looks', whenEmpty: 'Save a look from the Look tab.' };

function showEveryKindAndLayer(): void {
  useNavigation.setState({ subjectList: undefined, subjectLayer: undefined });
}

export function SubjectList(): ReactNode {
  const { subjectLists, wording, hasOnlyFiles } = useSession();
  const text = useNavigation((state) => state.search);
  const type = useNavigation((state) => state.subjectList);
  const layer = useLayerPosition(useNavigation((state) => state.subjectLayer));
  const data = useListing({ list: 'subjects', text, type, layer, searchesAllLists: true });
  const hasSavedLooks = type === SAVED_LOOKS_LIST || data.types.some((each) => each.type === SAVED_LOOKS_LIST);
  const kinds = hasSavedLooks ? [SAVED_LOOKS, ...subjectLists] : subjectLists;
  const list = kinds.find(({ id }) => id === type) ?? subjectLists[0];
  const place = layer === undefined ? 'here' : 'in this layer';
  const reason = text ? `Nothing ${place} has that in its name.` : list?.whenEmpty;
  const whenEmpty = (
    <>
      <p>{text || layer === undefined ? reason : 'Nothing listed here has its file or its model in this layer.'}</p>
      {type !== undefined || layer !== undefined ? (
        <button type="button" className="button" onClick={showEveryKindAndLayer}>
          Show every kind and layer
        </button>
      ) : (
        !text && (
          <button type="button" className="button" onClick={() => showSidebarTab('resources')}>
            Look in Resources
          </button>
        )
      )}
    </>
  );
  return (
    <>
      <div className="filters listing-filters">
        <select
          aria-label="Kind"
          value={type ?? ''}
          onChange={({ target }) => useNavigation.setState({ subjectList: target.value || undefined })}
        >
          <option value="">All kinds</option>
          {kinds.map(({ id, title }) => (
            <option key={id} value={id}>
              {title} ({formatCount(data.types.find((each) => each.type === id)?.count ?? 0)})
            </option>
          ))}
        </select>
        <LayerFilter position={layer} onChange={(subjectLayer) => useNavigation.setState({ subjectLayer })} />
        <GalleryTools />
      </div>
      <Listing label={wording.subjects} data={data} whenEmpty={whenEmpty} canExtract={hasOnlyFiles} />
    </>
  );
}
