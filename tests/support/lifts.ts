import { createHash } from 'node:crypto';
import path from 'node:path';
import { withoutConfirmation } from '../../src-main/hosts/cli/run-jobs.js';
import { lift } from '../../src-main/toolkit/lift/lift.js';
import { assemble } from '../../src-main/workbench/assemble.js';
import { toJson } from '../../src-main/workbench/inspect.js';
import type { Session } from '../../src-main/workbench/session.js';
import { GAME } from './game-files.js';
import { hak, keyed, mod } from './installs.js';
import { makeFolder, open, type Files } from './workspace.js';

const digest = (values: ArrayBufferView | undefined) =>
  values &&
  createHash('sha1')
    .update(new Uint8Array(values.buffer, values.byteOffset, values.byteLength))
    .digest('hex');

/** All that shows of a subject, without the names that a lift may change. */
export function looksOf(session: Session, name: string) {
  const { scene, animations } = assemble(session, { name });
  const picture = (image: number | undefined) => digest(scene.images[image ?? -1]?.pixels);
  return {
    nodes: scene.nodes.map(({ parent, translation, rotation, scale }) => [parent, translation, rotation, scale]),
    meshes: scene.meshes.map(({ node, geometry, material }) => {
      const { name: _name, image, environment, normalImage, ...rest } = scene.materials[material]!;
      return [node, digest(geometry.positions), [image, environment, normalImage].map(picture), rest];
    }),
    images: scene.images.map(({ pixels }) => digest(pixels)),
    animations: animations.map((each) => each.name),
  };
}

export function tableOf(session: Session, name: string) {
  return toJson(session, { name }) as { columns: string[]; rows: (string | null)[][] };
}

export function cellOf(session: Session, name: string, row: number, column: string) {
  const { columns, rows } = tableOf(session, name);
  return rows[row]?.[columns.indexOf(column)];
}

/** An installation with the modules `from` and `to`, each with one HAK. `user` is more for the user folder. */
export async function twoModules(from: Files, to: Files, user: Files = {}, game: Files = {}) {
  const haks = { 'hak/from.hak': hak(from), 'hak/to.hak': hak(to) };
  const modules = { 'modules/from.mod': mod(['from']), 'modules/to.mod': mod(['to']) };
  const install = {
    source: makeFolder(keyed({ ...GAME, ...game })),
    user: makeFolder({ ...haks, ...modules, ...user }),
  };
  return {
    install,
    source: await open({ ...install, module: 'from' }),
    before: await open({ ...install, module: 'to' }),
  };
}

export async function liftInto(
  source: Session,
  subjects: string[],
  into: string,
  out = path.join(makeFolder(), 'lifted.hak'),
) {
  return withoutConfirmation((await lift(source, { subjects, into, out, isDryRun: false, onConflict: 'refuse' }, {}))!);
}

/** Lifts from one module to the other. `after` is the target with the new HAK first in its list. */
export async function lifted(subjects: string[], from: Files, to: Files, user: Files = {}, game: Files = {}) {
  const sides = await twoModules(from, to, { 'modules/after.mod': mod(['lifted', 'to']), ...user }, game);
  const report = await liftInto(sides.source, subjects, 'to', path.join(sides.install.user, 'hak/lifted.hak'));
  const after = await open({ ...sides.install, module: 'after' });
  const renamed = Object.fromEntries(report.renamed.map((each) => [each.from, each.to]));
  return { ...sides, report, after, renamed, name: report.subjects[0]?.to ?? '' };
}
