import { useEffect } from 'react';
import { create } from 'zustand';
import { spanOf } from '../../src-shared/scene/motion/clock.js';
import type { Shown } from './use-shown.js';

interface Playback {
  /** It runs on past the end of a clip that loops, so that effects do not start again with each lap. */
  readonly time: number;
  readonly isPlaying: boolean;
  readonly speed: number;
}

/** How long a clip that does not loop holds its last pose before it starts again. */
const HOLD_SECONDS = 0.8;

const wantsStillness = matchMedia('(prefers-reduced-motion: reduce)');

export const usePlayback = create<Playback>(() => ({
  time: 0,
  isPlaying: !wantsStillness.matches,
  speed: 1,
}));
wantsStillness.addEventListener('change', ({ matches }) => usePlayback.setState({ isPlaying: !matches }));

export function togglePlaying(): void {
  usePlayback.setState(({ isPlaying }) => ({ isPlaying: !isPlaying }));
}

export function timelineOf({ preview, clip }: Shown): { span: number; loops: boolean } {
  return { span: spanOf(preview.scene, clip), loops: clip?.loops ?? true };
}

/** Runs the clock while anything moves. */
export function useClock(shown: Shown | undefined): void {
  const isPlaying = usePlayback((state) => state.isPlaying);
  const { span = 0, loops = false } = shown ? timelineOf(shown) : {};
  useEffect(() => {
    if (!isPlaying || span === 0) return undefined;
    const period = loops ? Infinity : span + HOLD_SECONDS;
    let last: number | undefined;
    let request = requestAnimationFrame(function tick(now) {
      const elapsed = (now - (last ?? now)) / 1000;
      last = now;
      usePlayback.setState(({ time, speed }) => ({ time: (time + elapsed * speed) % period }));
      request = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(request);
  }, [isPlaying, span, loops]);
}
