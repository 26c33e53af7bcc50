import type { GffField } from '../../../src-shared/games/nwn/formats/gff.js';
import type { NamedBytes } from '../../../src-shared/games/nwn/writers/erf-writer.js';
import { byte, dword, locstring, resref, string } from '../../../src-shared/games/nwn/writers/gff-builder.js';
import { gffFile, itemFile } from './blueprints.js';
import { DOOR, PLACEABLE } from './tables.js';

/** The animation that a placeable starts in. */
const STATE = { default: 0, closed: 2, on: 4 } as const;

function identity(name: string, title: string): Record<string, GffField> {
  return { TemplateResRef: resref(name), LocName: locstring(title), Tag: string(name) };
}

function placeable(name: string, title: string, row: number, state: keyof typeof STATE): NamedBytes {
  return gffFile(`${name}.utp`, {
    ...identity(name, title),
    Appearance: dword(row),
    AnimationState: byte(STATE[state]),
    HasInventory: byte(state === 'closed' ? 1 : 0),
    Useable: byte(1),
    Static: byte(0),
  });
}

/** The blueprints of all that no creature wears. */
export function sceneryBlueprints(): NamedBytes[] {
  return [
    placeable('brazier', 'Watch brazier', PLACEABLE.brazier, 'on'),
    placeable('treasure_chest', 'Captain’s chest', PLACEABLE.chest, 'closed'),
    placeable('fountain', 'Wishing fountain', PLACEABLE.fountain, 'default'),
    gffFile('oak_door.utd', {
      ...identity('oak_door', 'Garden door'),
      Appearance: dword(0),
      GenericType: byte(DOOR.arched),
      GenericType_New: dword(DOOR.arched),
      AnimationState: byte(0),
    }),
    itemFile({ resref: 'torch', name: 'Pitch torch', kind: 'torch', parts: [1] }),
  ];
}
