import type { NamedBytes } from '../../../src-shared/games/nwn/writers/erf-writer.js';
import { pltFile } from '../human/files.js';
import { numbered } from '../human/slots.js';
import { layOut } from '../toolkit/atlas.js';
import { bakePicture, type Colour } from '../toolkit/colour.js';
import { mdlFile } from '../toolkit/mdl.js';
import { buildMeshes } from '../toolkit/mesh.js';
import type { Piece } from '../toolkit/piece.js';
import { tgaFile } from '../toolkit/textures.js';
import { armet, wingedHelm } from './helmets.js';
import { shield } from './shield.js';
import { torchFiles } from './torch.js';
import { blade, guard, pommel, staff } from './weapons.js';

function paintedItem(name: string, pieces: readonly Piece<Colour>[], size: number): NamedBytes[] {
  const atlas = layOut(pieces, size);
  return [mdlFile(name, { meshes: buildMeshes(atlas, name) }), tgaFile(name, bakePicture(atlas))];
}

/** Names follow `ItemClass` in `baseitems.2da`. A sword's part number is its design, then its colour. */
export function itemFiles(): NamedBytes[] {
  const helmets = [armet(), wingedHelm()].flatMap((pieces, index) => {
    const name = numbered('helm_', index + 1);
    const atlas = layOut(pieces, 512, 256);
    return [mdlFile(name, { meshes: buildMeshes(atlas, name) }), pltFile(name, atlas)];
  });
  return [
    ...helmets,
    ...paintedItem('wswls_b_011', pommel(true), 64),
    ...paintedItem('wswls_m_011', guard(true), 64),
    ...paintedItem('wswls_t_011', blade(false), 128),
    ...paintedItem('wswls_b_021', pommel(false), 64),
    ...paintedItem('wswls_m_021', guard(false), 64),
    ...paintedItem('wswls_t_021', blade(true), 128),
    ...paintedItem('wmgst_011', staff(), 128),
    ...paintedItem('ashlw_011', shield(0x2b56a8), 512),
    ...paintedItem('ashlw_012', shield(0xa32a34), 256),
    ...torchFiles(),
  ];
}

/** The red shield's texture, repainted green. */
export function repaintedShield(): NamedBytes {
  return tgaFile('ashlw_012', bakePicture(layOut(shield(0x2f7048), 256)));
}
