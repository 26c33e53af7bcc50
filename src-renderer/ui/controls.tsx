import './controls.css';
import type { ReactNode } from 'react';
import type { ChoiceControl, Control } from '../../src-shared/games/controls.js';
import type { Target } from '../../src-shared/requests.js';
import { changeOptions, useOptions } from '../state/navigation.js';
import { usePreferences } from '../state/preferences.js';
import { ChoicePicker } from './choice-picker.js';
import { ColourPicker } from './colour-picker.js';
import { Slider } from './slider.js';
import { Tabs } from './tabs.js';

interface Props {
  readonly target: Target;
  /** The subject of the pictures that name none. */
  readonly base?: Target;
  readonly controls: readonly Control[];
}

/** The controls that a game describes for a target. */
export function Controls({ target, base = target, controls }: Props): ReactNode {
  const options = useOptions(target.name);

  /** A linked twin follows only to a choice that it has. */
  function choose({ id, twin, resets }: ChoiceControl, value: string, isRepeat?: boolean): void {
    const other = usePreferences.getState().linksSides ? controls.find((each) => each.id === twin) : undefined;
    const follows = other?.kind === 'choice' && other.choices.some((choice) => choice.value === value);
    changeOptions(target.name, { [id]: value, ...(follows && { [other.id]: value }) }, resets, isRepeat);
  }

  return controls.map((control) => {
    const { id, label } = control;
    // The user's choice shows at once, ahead of the new Scene.
    const value = options[id] ?? control.value;
    const onChange = (next: string, isRepeat?: boolean): void =>
      changeOptions(target.name, { [id]: next }, [], isRepeat);
    if (control.kind === 'colour') return <ColourPicker key={id} control={{ ...control, value }} onChange={onChange} />;
    if (control.kind === 'slider') return <Slider key={id} control={{ ...control, value }} onChange={onChange} />;
    const onChoose = (chosen: string, isRepeat?: boolean): void => choose(control, chosen, isRepeat);
    if (!control.isMode)
      return <ChoicePicker key={id} target={target} base={base} control={{ ...control, value }} onChoose={onChoose} />;
    const tabs = control.choices.map((choice) => ({ id: choice.value, label: choice.label }));
    return (
      <div key={id} className="control">
        <span>{label}</span>
        <Tabs look="segments" label={label} tabs={tabs} value={value} onChange={onChoose} />
      </div>
    );
  });
}
