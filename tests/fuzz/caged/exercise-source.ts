import fs from 'node:fs';
import path from 'node:path';
import { TableCache } from '../../../src-main/catalog/table-cache.js';
import { inspectorOf } from '../../../src-main/toolkit/check/inspector.js';
import { layerFaults } from '../../../src-main/toolkit/check/layer-faults.js';
import { readStructure } from '../../../src-main/toolkit/structure/schemas.js';
import { factsOf } from '../../../src-main/toolkit/uses/facts.js';
import { failureOf } from '../../../src-main/workbench/batch.js';
import { assemble } from '../../../src-main/workbench/assemble.js';
import { inspect, readBytes, toJson, view } from '../../../src-main/workbench/inspect.js';
import { openSession, type Session } from '../../../src-main/workbench/session.js';
import { resolveTarget } from '../../../src-main/workbench/targets.js';
import { CODE_PAGES } from '../../../src-shared/bytes/code-pages.js';
import { formatDiagnostics } from '../../../src-shared/diagnostics/diagnostic.js';
import { exportScene } from '../../../src-shared/export/export-scene.js';
import { EXPORT_FORMATS } from '../../../src-shared/export/exported.js';
import type { Machine } from '../../../src-shared/games/disk.js';
import type { Assembly } from '../../../src-shared/games/game.js';
import { GAME_FORMATS } from '../../../src-shared/games/games.js';
import type { Schema } from '../../../src-shared/games/structure.js';
import { particleExtent, shownGeometries } from '../../../src-shared/scene/motion/extent.js';
import { Performance } from '../../../src-shared/scene/motion/performance.js';
import { Poser } from '../../../src-shared/scene/pose.js';
import { convertersOf } from '../../../src-shared/toolkit/convert/converters.js';
import { structureToJson } from '../../../src-shared/toolkit/structure/json.js';
import { flawsOfClip, flawsOfContent, flawsOfScene } from './soundness.js';
import type { Witness } from './witness.js';

const MOST_NAMES = 6;
const MOST_CLIPS = 3;
const FORMATS = ['glb', ...EXPORT_FORMATS, ...GAME_FORMATS.map(({ id }) => id)];

/** A file changes faster here than its times can tell. */
class NoCache extends TableCache {
  override get: TableCache['get'] = (_archive, _stamp, read) => read();
}

const NO_CACHE = new NoCache('');

/** Up to `most` neighbours in a list, which others with each turn. */
function some<Item>(items: readonly Item[], most: number, turn: number) {
  return Array.from({ length: Math.min(most, items.length) }, (_, step) => items[(turn + step) % items.length]!);
}

/** Opens the trial's files as a source, and does with them what the window and the commands do. */
export async function exerciseSource(witness: Witness) {
  const { folder, open = {}, names, schema: schemaFile, turn } = witness.trial;
  const below = (file = '.') => path.join(folder, file);
  // Every other input is read in one of the code pages, of which some have two bytes to a character.
  const codePage = turn % 2 === 0 ? undefined : CODE_PAGES[turn % CODE_PAGES.length];
  const request = { codePage, ...open, source: below(open.source), user: open.user && below(open.user) };
  const machine: Machine = {
    platform: 'linux',
    home: folder,
    documents: folder,
    environment: {},
    readRegistry: () => undefined,
  };
  const session = await witness.step(folder, () => openSession(request, { tables: NO_CACHE, machine }));
  if (!session) return;
  const { catalog, mount } = session;
  witness.hear(...formatDiagnostics(session.warnings));
  await witness.step(folder, () => layerFaults(session));
  for (const list of mount.rules.subjectLists) {
    const subjects = (await witness.step(folder, () => list.names(session.resources()))) ?? [];
    for (const name of some(subjects, MOST_NAMES, turn))
      await witness.step(name, () => list.describe(session.resources(), name));
  }

  const parseSchema = (file: string) => mount.rules.structures!.schema!.parse(fs.readFileSync(below(file)), file);
  const schema = schemaFile === undefined ? undefined : await witness.step(schemaFile, () => parseSchema(schemaFile));
  const held = () => some([...catalog.search.find({ pattern: '*' })], MOST_NAMES, turn).map((id) => catalog.nameOf(id));
  for (const name of names ?? held()) await exerciseName(witness, session, name, schema);
  session.disk.release();
}

async function exerciseName(witness: Witness, session: Session, name: string, schema: Schema | undefined) {
  const step = <Result>(run: () => Result) => witness.step(path.basename(name), run);
  const { rules } = session.mount;
  const target = { name };
  const inspection = await step(() => inspect(session, target));
  if (!inspection) return;
  if (inspection.copies.length > 0 && (await step(() => readBytes(session, target)))) {
    await step(() => witness.judge(flawsOfContent(view(session, target))));
    await step(() => JSON.stringify(toJson(session, target)));
    for (const converter of some(convertersOf(rules), 2, witness.trial.turn)) {
      await step(() => converter.convert(resolveTarget(session, target).resources, inspection.name, {}));
    }
  }
  if (inspection.hasStructure) await step(() => witness.hear(...takeApart(session, name, schema)));
  const assembly = inspection.isSubject && (await step(() => assemble(session, target)));
  if (assembly) await step(() => exerciseAssembly(witness, assembly, name));
  await step(() => factsOf(session, target));
  await step(() =>
    witness.hear(
      ...inspectorOf(session)
        .examine(name, true)
        .map(({ message }) => message),
    ),
  );
}

function takeApart(session: Session, name: string, schema: Schema | undefined) {
  const structure = readStructure(session, { name }, schema);
  JSON.stringify(structureToJson(structure, true));
  return [...formatDiagnostics(structure.warnings), ...structure.blocks.flatMap(({ problem }) => problem ?? [])];
}

async function exerciseAssembly(witness: Witness, assembly: Assembly, name: string) {
  const { turn } = witness.trial;
  const { scene } = assembly;
  witness.hear(...formatDiagnostics(scene.warnings));
  witness.judge(flawsOfScene(scene));
  assembly.controls();
  assembly.remedies();
  const clips = some(assembly.animations, MOST_CLIPS, turn).map((summary) => assembly.clip(summary.name));
  for (const clip of clips) witness.judge(flawsOfClip(clip, scene));

  const time = (clips[0]?.duration ?? 1) * 0.6;
  const performance = new Performance(new Poser(scene), clips[0]);
  particleExtent(performance, [time], shownGeometries(performance, time));
  performance.lightsAt(time);
  for (const mesh of scene.meshes.keys()) performance.geometryAt(mesh, time);

  const format = witness.trial.format ?? FORMATS[turn % FORMATS.length]!;
  const settings = { format, stem: 'out', clips, moment: { clip: clips[0], time }, collision: turn % 2 === 0 };
  await exportScene(scene, settings).catch((error: unknown) => {
    throw new Error(failureOf(name, error).error);
  });
}
