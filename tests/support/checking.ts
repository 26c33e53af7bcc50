import { layerFaults } from '../../src-main/toolkit/check/layer-faults.js';
import { namesToCheck, rulesOf } from '../../src-main/toolkit/check/run-check.js';
import { CHECK_SURVEYS } from '../../src-main/toolkit/check/surveys.js';
import type { Session } from '../../src-main/workbench/session.js';
import { Gatherer } from '../../src-shared/toolkit/check/gatherer.js';
import { flatTga, model, node, RED, triangleModel } from './art.js';
import { GAME, table } from './game-files.js';
import { hak, keyed, mod, openInstall } from './installs.js';
import type { Files } from './workspace.js';

export const TGA = flatTga(RED);
export const BASE: Files = { ...GAME, 'hide.tga': TGA };

/** A whole check, in this thread, as starting a pool for each small case would be slow. */
export async function findingsOf(session: Session) {
  const gatherer = new Gatherer();
  const names = await namesToCheck(session);
  const sightings = Array.from({ length: names.length }, (_, at) => CHECK_SURVEYS.check(session, names.at(at)!));
  for (const sighting of [...layerFaults(session), ...sightings.flat()]) gatherer.add(sighting);
  return gatherer.takeFindings(rulesOf(session));
}

export interface Server {
  /** The highest HAK, and one below it. */
  readonly top?: Files;
  readonly low?: Files;
  /** Added to the game's own files. */
  readonly base?: Files;
  readonly user?: Files;
  readonly key?: string;
}

export function userFolderOf({ top = {}, low = {}, user }: Server): Files {
  return { 'modules/m.mod': mod(['top', 'low']), 'hak/top.hak': hak(top), 'hak/low.hak': hak(low), ...user };
}

export function openServer(server: Server) {
  return openInstall(keyed({ ...BASE, ...server.base }, server.key), userFolderOf(server), { module: 'm' });
}

/** Without the game's own faults, and without the note that every text model gets. */
export async function problemsOf(server: Server) {
  return (await findingsOf(await openServer(server))).filter(({ base, rule }) => !base && rule !== 'uncompiled-model');
}

export const times = (count: number, make: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => make(at));
export const inHak = (name: string, content: string | Uint8Array): Server => ({ top: { [name]: content } });
export const asModel = (...sections: string[]) => inHak('a.mdl', model(...sections));
export const mesh = (...lines: string[]) => inHak('a.mdl', triangleModel('hide', ...lines));
export const door = (kind: string): Server => ({
  top: { 'genericdoors.2da': table('Label ModelName', 'Gate gate'), 'gate.mdl': model(`classification ${kind}`) },
});

/** Faces that share no vertex. */
export function sheet(name: string, faceCount: number, bitmap = 'hide') {
  const verts = times(faceCount * 3, (at) => `${at} ${at % 3} ${at % 2}`).join('\n');
  const faces = times(faceCount, (at) => `${at * 3} ${at * 3 + 1} ${at * 3 + 2} 1 0 0 0 0`).join('\n');
  return node(
    'trimesh',
    name,
    'root',
    `bitmap ${bitmap}`,
    `verts ${faceCount * 3}`,
    verts,
    `faces ${faceCount}`,
    faces,
  );
}
