import { useId, type ReactNode } from 'react';
import { LIGHTINGS, type Backdrop, type Lighting } from '../../src-shared/staging.js';

export interface Staging {
  readonly lighting: Lighting;
  readonly backdrop: Backdrop;
}

const titleOf = (name: string): string => (name === 'none' ? 'Transparent' : name[0]!.toUpperCase() + name.slice(1));

interface StagingProps {
  readonly value: Staging;
  readonly backdrops: readonly Backdrop[];
  readonly onChange: (value: Staging) => void;
}

export function StagingFields({ value, backdrops, onChange }: StagingProps): ReactNode {
  const choose = (part: keyof Staging, label: string, names: readonly string[]): ReactNode => (
    <SelectField
      label={label}
      value={value[part]}
      choices={names.map((name) => [name, titleOf(name)])}
      onChange={(name) => onChange({ ...value, [part]: name })}
    />
  );
  return (
    <div className="row">
      {choose('lighting', 'Light', LIGHTINGS)}
      {choose('backdrop', 'Backdrop', backdrops)}
    </div>
  );
}

interface SelectProps {
  readonly label: string;
  readonly value: string;
  readonly choices: readonly (readonly [value: string, label: string])[];
  readonly disabled?: boolean;
  readonly onChange: (value: string) => void;
}

export function SelectField({ label, value, choices, disabled, onChange }: SelectProps): ReactNode {
  return (
    <label className="field">
      <span>{label}</span>
      <select value={value} disabled={disabled} onChange={(event) => onChange(event.target.value)}>
        {choices.map(([choice, text]) => (
          <option key={choice} value={choice}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

interface SliderProps {
  readonly label: string;
  readonly value: number;
  /** The value as it is read out. */
  readonly text: string;
  readonly min: number;
  readonly max: number;
  readonly step: number;
  readonly onChange: (value: number) => void;
}

export function Slider({ label, text, onChange, ...range }: SliderProps): ReactNode {
  const id = useId();
  return (
    <div className="picture-slider">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        type="range"
        {...range}
        disabled={range.max <= range.min}
        aria-valuetext={text}
        onChange={(event) => onChange(event.target.valueAsNumber)}
      />
      <span className="figure">{text}</span>
    </div>
  );
}
