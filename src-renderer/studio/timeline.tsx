import { Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { keyOf } from '../state/navigation.js';
import { IconButton } from '../ui/icon-button.js';
import { AnimationSelect } from './animation-select.js';
import { timelineOf, togglePlaying, usePlayback } from './playback.js';
import { REST_POSE, type Shown } from './use-shown.js';

const SPEEDS = [0.1, 0.25, 0.5, 1, 1.5, 2];

export function Timeline({ shown, onPlay }: { shown: Shown; onPlay: (name: string) => void }): ReactNode {
  const { preview, clip } = shown;
  const isPlaying = usePlayback((state) => state.isPlaying);
  const speed = usePlayback((state) => state.speed);
  const { span, loops } = timelineOf(shown);
  if (span === 0 && preview.animations.length === 0) return undefined;
  return (
    <div className="timeline">
      <IconButton
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? 'Pause' : 'Play'}
        shortcut="Space"
        disabled={span === 0}
        onClick={togglePlaying}
      />
      <AnimationSelect
        key={keyOf(shown.target)}
        label="Animation"
        names={preview.animations.map(({ name }) => name)}
        value={clip?.name ?? REST_POSE}
        onChange={onPlay}
      />
      <Scrubber duration={span} loops={loops} />
      <select
        aria-label="Speed"
        value={speed}
        onChange={(event) => usePlayback.setState({ speed: Number(event.target.value) })}
      >
        {SPEEDS.map((each) => (
          <option key={each} value={each}>
            {each}×
          </option>
        ))}
      </select>
    </div>
  );
}

/** Apart, as it alone is drawn again on every frame. */
function Scrubber({ duration, loops }: { duration: number; loops: boolean }): ReactNode {
  const clock = usePlayback((state) => state.time);
  const time = loops && clock > duration ? clock % duration || 0 : Math.min(clock, duration);
  return (
    <>
      <input
        type="range"
        aria-label="Time"
        min={0}
        max={duration}
        step={0.01}
        value={time}
        disabled={duration === 0}
        onChange={(event) => usePlayback.setState({ time: event.target.valueAsNumber, isPlaying: false })}
      />
      <span className="figure">
        {time.toFixed(2)} / {duration.toFixed(2)} s
      </span>
    </>
  );
}
