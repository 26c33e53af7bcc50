import { Pause, Play } from 'lucide-react';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { NamedSide } from '../../../src-shared/api/explain.js';
import { spanOf } from '../../../src-shared/scene/motion/clock.js';
import { DEFAULT_LIGHTING } from '../../../src-shared/staging.js';
import { usePreferences } from '../../state/preferences.js';
import { useLoad } from '../../state/use-request.js';
import { AnimationSelect } from '../../studio/animation-select.js';
import { togglePlaying, usePlayback } from '../../studio/playback.js';
import { REST_POSE } from '../../studio/use-shown.js';
import { IconButton } from '../../ui/icon-button.js';
import { Busy, Failure } from '../../ui/notice.js';
import { TwinViewport } from '../../viewport/twin-viewport.js';
import { sharedViewport } from '../../viewport/viewport.js';
import { call } from '../../workbench.js';

export function TwinModels({ sides }: { sides: readonly NamedSide[] }): ReactNode {
  const [animation, setAnimation] = useState<string>();
  const {
    value: figures,
    error,
    isLoading,
  } = useLoad([sides, animation], async () => {
    if (!sharedViewport()) throw new Error('WebGL is not available');
    return Promise.all(sides.map((side) => call('sideFigure', { side, animation })));
  });
  const holder = useRef<HTMLDivElement>(null);
  const viewport = useRef<TwinViewport>(undefined);

  useEffect(() => {
    if (!figures) return;
    viewport.current ??= new TwinViewport(holder.current!, usePreferences.getState().lighting ?? DEFAULT_LIGHTING);
    viewport.current.show(figures);
  }, [figures]);
  useEffect(
    () => () => {
      viewport.current?.release();
      viewport.current = undefined;
    },
    [],
  );

  function onKeyDown(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (viewport.current?.rig.steer(event)) return event.preventDefault();
    if (event.key === 'f' || event.key === 'Home') viewport.current?.frame(event.key === 'Home');
    else if (event.key === ' ') togglePlaying();
    else return;
    event.preventDefault();
  }

  const playing = figures?.find(({ clip }) => clip)?.clip?.name ?? REST_POSE;
  return (
    <>
      <div className="stage-frame twin-stage" aria-busy={isLoading}>
        <div
          ref={holder}
          className="stage"
          role="application"
          aria-label="Both models. Arrow keys turn them, plus and minus zoom, and F frames them."
          tabIndex={0}
          hidden={error !== undefined}
          onKeyDown={onKeyDown}
        />
        {error && <Failure title="The models cannot be drawn" error={error} />}
        <Busy when={isLoading}>Loading…</Busy>
      </div>
      {figures && (
        <Clock span={Math.max(...figures.map(({ scene, clip }) => spanOf(scene, clip)))} viewport={viewport}>
          <AnimationSelect
            label="Animation"
            names={[...new Set(figures.flatMap(({ animations }) => animations))]}
            value={playing}
            onChange={setAnimation}
          />
        </Clock>
      )}
    </>
  );
}

interface ClockProps {
  readonly span: number;
  readonly viewport: { readonly current: TwinViewport | undefined };
  readonly children: ReactNode;
}

/** Apart, as it alone is drawn again on every frame. */
function Clock({ span, viewport, children }: ClockProps): ReactNode {
  const isPlaying = usePlayback((state) => state.isPlaying);
  const [clock, setClock] = useState(0);
  const time = Math.min(clock, span);
  useEffect(() => viewport.current?.setClock(time), [viewport, time]);
  useEffect(() => {
    if (!isPlaying || span === 0) return undefined;
    let last: number | undefined;
    let request = requestAnimationFrame(function tick(now) {
      const elapsed = (now - (last ?? now)) / 1000;
      last = now;
      setClock((before) => (before + elapsed) % span);
      request = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(request);
  }, [isPlaying, span]);

  function scrub(to: number): void {
    usePlayback.setState({ isPlaying: false });
    setClock(to);
  }

  return (
    <div className="timeline">
      <IconButton
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? 'Pause' : 'Play'}
        disabled={span === 0}
        onClick={togglePlaying}
      />
      {children}
      <input
        type="range"
        aria-label="Time"
        min={0}
        max={span}
        step={0.01}
        value={time}
        disabled={span === 0}
        onChange={(event) => scrub(event.target.valueAsNumber)}
      />
      <span className="figure">
        {time.toFixed(2)} / {span.toFixed(2)} s
      </span>
    </div>
  );
}
