import './slider.css';
import { useRef, type ReactNode } from 'react';
import type { SliderControl } from '../../src-shared/games/controls.js';

interface Props {
  readonly control: SliderControl;
  readonly onChange: (value: string, isRepeat?: boolean) => void;
}

/** One drag, or one held key, is one step to undo. */
export function Slider({ control, onChange }: Props): ReactNode {
  const { label, value, least, most, step, idle } = control;
  const isMoving = useRef(false);
  const stop = (): void => void (isMoving.current = false);
  return (
    <div className="control" data-idle={idle !== undefined} title={idle}>
      <span>{label}</span>
      <div className="slider">
        <input
          type="range"
          aria-label={label}
          min={least}
          max={most}
          step={step}
          value={value}
          onChange={(event) => {
            onChange(event.target.value, isMoving.current);
            isMoving.current = true;
          }}
          onPointerUp={stop}
          onKeyUp={stop}
          onBlur={stop}
        />
        <span className="figure">{value}</span>
      </div>
    </div>
  );
}
