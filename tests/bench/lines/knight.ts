import fs from 'node:fs';
import path from 'node:path';
import { TableCache } from '../../../src-main/catalog/table-cache.js';
import { PACKAGE_ROOT } from '../../../src-main/places.js';
import { assemble } from '../../../src-main/workbench/assemble.js';
import { readBytes } from '../../../src-main/workbench/inspect.js';
import { openSession, type Session } from '../../../src-main/workbench/session.js';
import type { Options } from '../../../src-shared/games/controls.js';
import type { Scene } from '../../../src-shared/scene/scene.js';
import type { Figure, Line } from '../line.js';
import { interleave, median, runNode, time } from '../measure.js';

const KNIGHT = 'knight.utc';

const sceneOf = (session: Session, options?: Options): Scene => assemble(session, { name: KNIGHT, options }).scene;

function expectChange(before: Scene, after: Scene, what: string): void {
  const isSame = (index: number): boolean =>
    Buffer.compare(before.images[index]?.pixels ?? new Uint8Array(), after.images[index]!.pixels) === 0;
  const namesOf = ({ nodes }: Scene): string => nodes.map(({ name }) => name).join();
  if (namesOf(before) === namesOf(after) && after.images.every((_, index) => isSame(index))) {
    throw new Error(`${what} changed nothing`);
  }
}

const knight: Line = {
  name: 'knight',
  about: 'change a part or a colour of the knight, and save one of its textures',
  async run(settings) {
    const { inputs, rounds = 21 } = settings;
    const tables = new TableCache(inputs.emptyFolder());
    const workFolder = inputs.emptyFolder();
    const request = { ...inputs.sample('plain'), added: [workFolder] };
    const open = (previous?: Session): Promise<Session> => openSession(request, { tables, previous });

    // The texture that is saved is the knight's largest.
    const first = await open();
    const texture = sceneOf(first).images.reduce((a, b) => (b.pixels.length > a.pixels.length ? b : a)).resource;
    const textureBytes = Buffer.from(readBytes(first, { name: texture }));
    const save = (): void => fs.writeFileSync(path.join(workFolder, texture), textureBytes);
    save();

    const controls = assemble(first, { name: KNIGHT })
      .controls()
      .flatMap((group) => group.controls);
    const parts = controls.flatMap((control) =>
      control.kind === 'choice' && /chest|torso|thigh|shin|bicep|forearm|pelvis|helm/.test(control.id)
        ? control.choices
            .filter(({ value }) => value !== control.value && Number(value) > 0)
            .map(({ value }) => ({ [control.id]: value }))
        : [],
    );
    if (parts.length === 0) throw new Error('The knight has no other part to wear');
    let turn = 0;

    /** Each change starts from a session that has shown the knight and nothing else, so what is new is truly new. */
    const change = async (options: Options): Promise<number> => {
      const session = await open();
      const before = sceneOf(session);
      let after = before;
      const taken = await time(settings, () => (after = sceneOf(session, options)));
      expectChange(before, after, JSON.stringify(options));
      return taken;
    };

    const probe = path.join(PACKAGE_ROOT, 'node_modules/.cache/bench/knight-probe.mjs');
    const { cold, nothing, again, part, colour, saved } = await interleave(
      { rounds, warmUps: 5 },
      {
        cold: () => Number(runNode(settings, [probe, settings.clock, tables.folder, JSON.stringify(request)]).output),
        async nothing() {
          const session = await open();
          return time(settings, () => sceneOf(session));
        },
        async again() {
          const session = await open();
          sceneOf(session);
          return time(settings, () => sceneOf(session));
        },
        part: () => change(parts[turn++ % parts.length]!),
        colour: () => change({ [['metal1', 'cloth1', 'leather1'][turn % 3]!]: String(40 + (turn % 100)) }),
        async saved() {
          const session = await open();
          const before = sceneOf(session);
          // The middle of a texture is texels, whatever its type.
          const middle = (textureBytes.length >> 2) * 2;
          for (let at = middle; at < middle + 512; at += 2) textureBytes[at]! += 64;
          save();
          let after = before;
          const taken = await time(settings, async () => (after = sceneOf(await open(session))));
          expectChange(before, after, `Saving ${texture}`);
          return taken;
        },
      },
    );
    tables.flush();
    const against = (name: string, times: number[]): Figure[] => {
      const reference = { name, value: median(times) };
      return [
        { work: 'Change a part of the knight', unit: 'ms', ours: median(part), reference, aim: { faster: 10 } },
        { work: 'Change a colour of the knight', unit: 'ms', ours: median(colour), reference, aim: { faster: 10 } },
        {
          work: 'From saving a texture to a new Scene',
          unit: 'ms',
          ours: median(saved),
          reference,
          aim: { faster: 5 },
        },
      ];
    };
    return [
      ...against('the knight in a new process', cold),
      ...against('the knight with warm code', nothing),
      { work: 'The unchanged knight, put together again', unit: 'ms', ours: median(again) },
    ];
  },
};

export const KNIGHT_LINES = [knight];
