import type { ReactNode } from 'react';
import { useGallery } from '../gallery/gallery-state.js';
import { GalleryTools } from '../gallery/gallery-tools.js';
import { useNavigation } from '../state/navigation.js';
import { StandingFilter, useStandingFilter } from '../toolkit/explain/standings.js';
import { formatCount } from '../ui/format.js';
import { LayerFilter, useLayerPosition } from './layer-filter.js';
import { Listing } from './listing.js';
import { useListing } from './use-listing.js';

/** No extension has a slash, and an empty one is a type too. */
const ANY = '/';

export function ResourceList(): ReactNode {
  const { search: text, type, layer: layerPath } = useNavigation();
  const layer = useLayerPosition(layerPath);
  const onlySubjects = useGallery().isShown;
  const standing = useStandingFilter();
  const data = useListing({
    list: 'resources',
    text,
    type,
    layer,
    onlySubjects,
    searchesAllLists: true,
    ...(layer !== undefined && standing),
  });
  const types =
    type === undefined || data.types.some((each) => each.type === type)
      ? data.types
      : [{ type, count: 0 }, ...data.types];
  const isFiltered = text !== '' || type !== undefined || layer !== undefined;
  const whenEmpty = (
    <>
      {onlySubjects && <p>The gallery has only the files that can be drawn. The list has them all.</p>}
      {!onlySubjects && !isFiltered && <p>There are no files here. If they are in a subfolder, open that one.</p>}
      {isFiltered && (
        <button
          type="button"
          className="button"
          onClick={() => useNavigation.setState({ search: '', type: undefined, layer: undefined })}
        >
          Show everything
        </button>
      )}
    </>
  );
  return (
    <>
      <div className="filters listing-filters">
        <LayerFilter position={layer} onChange={(path) => useNavigation.setState({ layer: path })} />
        <select
          aria-label="Type"
          value={type ?? ANY}
          onChange={({ target: { value } }) => useNavigation.setState({ type: value === ANY ? undefined : value })}
        >
          <option value={ANY}>All types</option>
          {types.map((each) => (
            <option key={each.type} value={each.type}>
              {each.type || 'No type'} ({formatCount(each.count)})
            </option>
          ))}
        </select>
        <GalleryTools />
      </div>
      {layer !== undefined && <StandingFilter layer={layer} />}
      <Listing label="Resources" data={data} whenEmpty={whenEmpty} canExtract />
    </>
  );
}
