import type { Interpolation, Vec3 } from '../model.js';
import type { TrackTag, ValueType } from '../track-tags.js';

/** How a property is spelled in text. The reader and the writer both follow these. */
export interface Field {
  readonly keyword: string;
  readonly property: string;
  /** Text gives `bgr` colours blue first, fixed or in keys. */
  readonly type: ValueType | 'string' | 'integers';
  /** The value when it is left out. A field without one is only ever a track. */
  readonly fallback?: number | string | Vec3;
  /** It can be `static` or a track. */
  readonly isAnimated?: boolean;
  /** Not written while it has its fallback. */
  readonly isOptional?: boolean;
  /** The word that stands for -1. */
  readonly none?: string;
}

/** A number that is spelled as one of several words. */
export interface Choice {
  readonly property: string;
  readonly words: readonly string[];
  /** The keyword before the word, if there is one. */
  readonly keyword?: string;
  /** What junk is written as. */
  readonly junk?: number;
}

export interface Layout<Described = object> {
  /** Never set. It only tells the compiler what reading gives. */
  readonly describes?: Described;
  readonly fields?: readonly Field[];
  readonly flags?: Readonly<Record<string, number>>;
  readonly choices?: readonly Choice[];
  readonly tracks?: readonly TrackTag[];
}

type Fallback = NonNullable<Field['fallback']>;

export function fixed(keyword: string, property: string, type: Field['type'] = 'float', fallback: Fallback = 0): Field {
  return { keyword, property, type, fallback };
}

export function optional(...parts: Parameters<typeof fixed>): Field {
  return { ...fixed(...parts), isOptional: true };
}

export function animated(...parts: Parameters<typeof fixed>): Field {
  return { ...fixed(...parts), isAnimated: true };
}

export function rarelyAnimated(...parts: Parameters<typeof fixed>): Field {
  return { ...animated(...parts), isOptional: true };
}

export function track(keyword: string, property: string, type: ValueType = 'float'): Field {
  return { keyword, property, type, isAnimated: true };
}

export const INTERPOLATION_WORDS: Readonly<Record<Interpolation, string>> = {
  step: 'DontInterp',
  linear: 'Linear',
  hermite: 'Hermite',
  bezier: 'Bezier',
};
