import { counted } from '../../../names.js';
import type { Omission } from '../../findings.js';

const meshes = (count: number): string => counted(count, 'mesh', 'meshes');

/** What models hold and a Scene does not. */
export const OMISSIONS = {
  flare: (count) => counted(count, 'lens flare'),
  ripple: (count) => `the rippling texture of ${meshes(count)}`,
  shader: (count) => `the custom shader of ${meshes(count)}`,
} satisfies Record<string, Omission>;
