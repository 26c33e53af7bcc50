import type { Resources } from '../../resources.js';
import { unlessNull } from '../formats/mdl/model.js';
import { toResref } from '../formats/resource-types.js';
import { rankTextures } from '../texture-choice.js';

// Each takes a reference as a file spells it, which may be empty. What is only noted may be absent; what is needed is
// then missing.

export function noteFile(from: Resources, role: string, reference: string | undefined, extension: string): boolean {
  return Boolean(unlessNull(reference)) && from.wantedAs(role).use(`${toResref(reference!)}.${extension}`);
}

export function needFile(from: Resources, role: string, reference: string | undefined, extension: string): void {
  if (!reference || !unlessNull(reference)) return;
  const wanted = from.wantedAs(role);
  if (!wanted.use(`${toResref(reference)}.${extension}`)) wanted.miss(reference);
}

export function noteTexture(from: Resources, role: string, reference: string | undefined): boolean {
  return Boolean(unlessNull(reference)) && takeTexture(from.wantedAs(role), reference!);
}

export function needTexture(from: Resources, role: string, reference: string | undefined): void {
  if (!reference || !unlessNull(reference)) return;
  const wanted = from.wantedAs(role);
  if (!takeTexture(wanted, reference)) wanted.miss(reference);
}

/** A cube map has no picture under its own name: only a TXI, and a picture for each face. */
export function needEnvironment(from: Resources, reference: string | undefined): void {
  if (!reference || reference.toLowerCase() === 'default') return;
  const role = 'environment map';
  const faces = [0, 1, 2, 3, 4, 5].filter((face) => noteTexture(from, role, `${reference}${face}`));
  if (faces.length === 0) return needTexture(from, role, reference);
  noteTexture(from, role, reference);
  noteFile(from, 'texture settings', reference, 'txi');
}

function takeTexture(wanted: Resources, reference: string): boolean {
  const [winner] = rankTextures(wanted, toResref(reference));
  return winner !== undefined && wanted.use(winner.name);
}
