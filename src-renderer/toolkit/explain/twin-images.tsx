import { useMemo, useState, type ReactNode, type UIEvent } from 'react';
import type { NamedSide } from '../../../src-shared/api/explain.js';
import { blankImage, type RgbaImage } from '../../../src-shared/image/image.js';
import { pixelDistances } from '../../../src-shared/toolkit/explain/diff-images.js';
import { useLoad } from '../../state/use-request.js';
import { Failure } from '../../ui/notice.js';
import { Tabs } from '../../ui/tabs.js';
import { Picture, type Channels } from '../../viewers/picture.js';
import { call } from '../../workbench.js';

const CHANNELS = [
  { id: 'all', label: 'All' },
  { id: 'colour', label: 'Colour' },
  { id: 'alpha', label: 'Alpha' },
] as const;
const ZOOMS = [1, 2, 4, 8];

/** Brighter where pixels differ more, and never so dark that a small difference is missed. */
function markChanges([from, to]: readonly RgbaImage[]): RgbaImage | undefined {
  const distances = from && to && pixelDistances(from, to);
  if (!distances) return undefined;
  const marks = blankImage(from.width, from.height);
  for (const [pixel, distance] of distances.entries())
    marks.pixels.set(
      distance === 0 ? [0, 0, 0, 255] : [Math.min(255, 110 + distance * 4), distance, 90, 255],
      pixel * 4,
    );
  return marks;
}

function scrollTogether({ currentTarget: own }: UIEvent<HTMLElement>): void {
  for (const other of own.parentElement!.children) if (other !== own) other.scrollTo(own.scrollLeft, own.scrollTop);
}

/** At one size on screen, whatever their own, so that the same spot lies at the same place. */
export function TwinImages({ sides }: { sides: readonly NamedSide[] }): ReactNode {
  const { value: images, error } = useLoad(sides, () => Promise.all(sides.map((side) => call('sideImage', side))));
  const [channels, setChannels] = useState<Channels>('all');
  const [zoom, setZoom] = useState(1);
  const [showsMarks, setShowsMarks] = useState(false);
  const marks = useMemo(() => (showsMarks && images ? markChanges(images) : undefined), [showsMarks, images]);
  if (error) return <Failure title="The images cannot be shown" error={error} />;
  const [from, to] = images ?? [];
  if (!from || !to) return undefined;
  return (
    <>
      <div className="twin-images">
        {Object.entries({ From: from, To: marks ?? to }).map(([label, image]) => (
          <div key={label} role="group" aria-label={`${label}: the image`} tabIndex={0} onScroll={scrollTogether}>
            <Picture
              image={image}
              channels={image === marks ? 'all' : channels}
              style={{ width: `calc(${zoom} * min(100cqw, 100cqh * ${image.width / image.height}))` }}
            />
          </div>
        ))}
      </div>
      <div className="toolbar">
        <Tabs look="segments" label="Channels" tabs={CHANNELS} value={channels} onChange={setChannels} />
        <select aria-label="Zoom" value={zoom} onChange={(event) => setZoom(Number(event.target.value))}>
          {ZOOMS.map((each) => (
            <option key={each} value={each}>
              {each === 1 ? 'Fit' : `${each}×`}
            </option>
          ))}
        </select>
        {from.width === to.width && from.height === to.height && (
          <label className="check">
            <input type="checkbox" checked={showsMarks} onChange={(event) => setShowsMarks(event.target.checked)} />
            Mark what changed
          </label>
        )}
      </div>
    </>
  );
}
