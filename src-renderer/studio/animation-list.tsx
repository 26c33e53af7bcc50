import { Clapperboard } from 'lucide-react';
import { type KeyboardEvent, type ReactNode } from 'react';
import { moveByKey } from '../ui/keys.js';
import { Link } from '../ui/link.js';
import { Empty } from '../ui/notice.js';
import { createViewState } from '../viewers/view-state.js';
import { matchesFilter } from './animation-filter.js';
import { usePlayback } from './playback.js';
import type { Shown } from './use-shown.js';

const listState = createViewState({ filter: '' });

export function AnimationList({
  shown: { target, preview, clip },
  onPlay,
}: {
  shown: Shown;
  onPlay: (name: string) => void;
}): ReactNode {
  const { filter } = listState.useValue(target);
  if (preview.animations.length === 0) {
    return (
      <Empty icon={Clapperboard} title="No animations">
        <p>It has none of its own, and inherits none.</p>
      </Empty>
    );
  }
  const animations = preview.animations.filter(({ name }) => matchesFilter(name, filter));
  const current = animations.findIndex(({ name }) => name === clip?.name);

  function play(name: string): void {
    onPlay(name);
    usePlayback.setState({ time: 0, isPlaying: true });
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>, index: number): void {
    const next = moveByKey(event, index, animations.length);
    if (next === undefined) return;
    play(animations[next]!.name);
    event.currentTarget.closest('ul')?.children[next]?.querySelector('button')?.focus();
  }

  return (
    <>
      <div className="filters">
        <input
          type="search"
          aria-label="Filter animations"
          placeholder={`Filter ${preview.animations.length} animations`}
          value={filter}
          onChange={(event) => listState.update(target, { filter: event.target.value })}
        />
      </div>
      <ul className="scroll animations" aria-label="Animations">
        {animations.map(({ name, duration }, index) => (
          <li key={name}>
            <button
              type="button"
              aria-pressed={index === current}
              tabIndex={index === Math.max(0, current) ? 0 : -1}
              onClick={() => play(name)}
              onKeyDown={(event) => onKeyDown(event, index)}
            >
              <span className="clipped">{name}</span>
              <span className="figure">{duration.toFixed(2)} s</span>
            </button>
          </li>
        ))}
      </ul>
      {clip && (
        <footer className="listing-footer">
          <span className="clipped">
            {clip.name} is in <Link name={clip.resource} />
          </span>
        </footer>
      )}
    </>
  );
}
