import { Scan, ZoomIn, ZoomOut } from 'lucide-react';
import { useEffect, useRef, useState, type PointerEvent, type ReactNode } from 'react';
import type { RgbaImage } from '../../src-shared/image/image.js';
import { IconButton } from '../ui/icon-button.js';
import { Tabs } from '../ui/tabs.js';
import { Picture, type Channels } from './picture.js';

const CHANNELS = [
  { id: 'all', label: 'With alpha' },
  { id: 'colour', label: 'Colour' },
  { id: 'alpha', label: 'Alpha' },
] as const;
const MARGIN = 48;

function dragToScroll({ buttons, currentTarget, movementX, movementY }: PointerEvent): void {
  if (buttons === 1) currentTarget.scrollBy(-movementX, -movementY);
}

export function ImageViewer({ levels }: { levels: readonly RgbaImage[] }): ReactNode {
  const [channels, setChannels] = useState<Channels>('all');
  const [level, setLevel] = useState(0);
  const [chosenZoom, setZoom] = useState<number>();
  const [room, setRoom] = useState({ width: 0, height: 0 });
  const frame = useRef<HTMLDivElement>(null);
  const { width, height } = levels[0]!;
  const fit = Math.max(1 / 16, Math.min(16, (room.width - MARGIN) / width, (room.height - MARGIN) / height));
  // Whole numbers keep the pixels of a small image square.
  const zoom = chosenZoom ?? (fit > 1 ? Math.floor(fit) : fit);
  const zoomBy = (factor: number): void => setZoom(Math.max(1 / 16, Math.min(64, zoom * factor)));

  useEffect(() => {
    const element = frame.current!;
    const observer = new ResizeObserver(() => setRoom({ width: element.offsetWidth, height: element.offsetHeight }));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  // Not through React, whose wheel listeners cannot stop the scrolling.
  useEffect(() => {
    const lifetime = new AbortController();
    const onWheel = (event: WheelEvent): void => {
      event.preventDefault();
      zoomBy(event.deltaY < 0 ? 1.25 : 0.8);
    };
    frame.current!.addEventListener('wheel', onWheel, { passive: false, signal: lifetime.signal });
    return () => lifetime.abort();
  });

  return (
    <>
      <div className="toolbar">
        <Tabs look="segments" label="Channels" tabs={CHANNELS} value={channels} onChange={setChannels} />
        <select
          aria-label="Mipmap"
          value={level}
          disabled={levels.length === 1}
          onChange={(event) => setLevel(Number(event.target.value))}
        >
          {Array.from(levels.entries(), ([index, each]) => (
            <option key={index} value={index}>
              {each.width} × {each.height}
            </option>
          ))}
        </select>
        <span className="figure">{Math.round(zoom * 100)} %</span>
        <IconButton icon={ZoomOut} label="Zoom out" onClick={() => zoomBy(0.5)} />
        <IconButton icon={ZoomIn} label="Zoom in" onClick={() => zoomBy(2)} />
        <IconButton icon={Scan} label="Fit" onClick={() => setZoom(undefined)} />
      </div>
      <div ref={frame} className="scroll image-frame" tabIndex={0} onPointerMove={dragToScroll}>
        <Picture
          image={levels[level] ?? levels[0]!}
          channels={channels}
          style={{
            width: width * zoom,
            height: height * zoom,
            imageRendering: zoom >= 1 || level > 0 ? 'pixelated' : 'auto',
          }}
        />
      </div>
    </>
  );
}
