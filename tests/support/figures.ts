import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import type { Session } from '../../src-main/workbench/session.js';
import { corpusPath, hasCorpus } from './corpus.js';
import { disagreements, loadGlb, shapeOf, validatorComplaints, type Shape } from './glb.js';
import { exportOne } from './workspace.js';

export interface Figures {
  triangles: number;
  ownAnimations?: number;
  rest?: Shape | null;
  posed?: Shape & { animation: string; time: number };
}

/** By model path or blueprint name, from a reader that is not ours. */
export const expected: Record<string, Figures> = hasCorpus
  ? JSON.parse(fs.readFileSync(corpusPath('nwn/expected.json'), 'utf8'))
  : {};

/** Exports a subject as a user would, with every animation, and holds the file against the corpus's figures. */
export async function expectExportToAgree(session: Session, subject: string, { triangles, rest, posed }: Figures) {
  const { file } = await exportOne(session, subject);
  expect(await validatorComplaints(file)).toEqual([]);
  const glb = await loadGlb(file);
  expect(glb.triangles()).toHaveLength(triangles);
  if (rest) expect(disagreements(shapeOf(glb.triangles()), rest), 'at rest').toEqual([]);
  if (posed) expect(disagreements(shapeOf(glb.triangles(posed.animation, posed.time)), posed), 'posed').toEqual([]);
  fs.rmSync(path.dirname(file), { recursive: true });
}
