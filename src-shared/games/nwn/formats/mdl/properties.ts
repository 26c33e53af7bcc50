import type { Blocks } from './binary-blocks.js';
import type { NodeKind, Property } from './model.js';

/** How a compiled model stores a property. A number is the size of a text field. */
type Storage = 'f32' | 'u32' | 'u16' | 'floats' | 'colours' | 'names' | number | { readonly bit: number };
type Layout = Readonly<Record<string, readonly [offset: number, storage: Storage]>>;

const EMITTER_FLAGS =
  'p2p p2p_sel affectedbywind m_istinted bounce random inherit inheritvel inherit_local splat inherit_part'.split(' ');

/** The properties of lights, emitters and references, by their names in text models. */
const LAYOUTS: Partial<Record<NodeKind, Layout>> = {
  reference: { refmodel: [0x70, 64], reattachable: [0xb0, 'u32'] },
  light: {
    flareradius: [0x70, 'f32'],
    flaresizes: [0x80, 'floats'],
    flarepositions: [0x8c, 'floats'],
    flarecolorshifts: [0x98, 'colours'],
    texturenames: [0xa4, 'names'],
    lightpriority: [0xb0, 'u32'],
    ambientonly: [0xb4, 'u32'],
    ndynamictype: [0xb8, 'u32'],
    affectdynamic: [0xbc, 'u32'],
    shadow: [0xc0, 'u32'],
    generateflare: [0xc4, 'u32'],
    fadinglight: [0xc8, 'u32'],
  },
  emitter: {
    deadspace: [0x70, 'f32'],
    blastradius: [0x74, 'f32'],
    blastlength: [0x78, 'f32'],
    xgrid: [0x7c, 'u32'],
    ygrid: [0x80, 'u32'],
    spawntype: [0x84, 'u32'],
    update: [0x88, 32],
    render: [0xa8, 32],
    blend: [0xc8, 32],
    texture: [0xe8, 64],
    chunkname: [0x128, 16],
    twosidedtex: [0x138, 'u32'],
    loop: [0x13c, 'u32'],
    renderorder: [0x140, 'u16'],
    ...Object.fromEntries(EMITTER_FLAGS.map((name, bit) => [name, [0x144, { bit }] as const])),
  },
};

export function hasProperties(kind: NodeKind): boolean {
  return kind in LAYOUTS;
}

/** What follows the keyword in a text model, or undefined if this kind of node has no such property. */
export function propertyForm(
  kind: NodeKind,
  name: string,
): 'word' | 'number' | 'floats' | 'colours' | 'names' | undefined {
  const layout = LAYOUTS[kind];
  const storage = layout && Object.hasOwn(layout, name) ? layout[name]?.[1] : undefined;
  if (storage === undefined || storage === 'floats' || storage === 'colours' || storage === 'names') return storage;
  return typeof storage === 'number' ? 'word' : 'number';
}

export function readBinaryProperties(blocks: Blocks, at: number, kind: NodeKind): Record<string, Property> {
  return Object.fromEntries(
    Object.entries(LAYOUTS[kind] ?? {}).map(([name, [offset, storage]]) => [
      name,
      readProperty(blocks, at + offset, storage, name),
    ]),
  );
}

function readProperty(blocks: Blocks, at: number, storage: Storage, name: string): Property {
  if (typeof storage === 'number') return blocks.text(at, storage, name);
  if (typeof storage === 'object') return (blocks.u32(at, name) >>> storage.bit) & 1;
  switch (storage) {
    case 'f32':
      return blocks.f32(at, name);
    case 'u32':
      return blocks.u32(at, name);
    case 'u16':
      return blocks.model.seek(at).u16(name);
    case 'floats':
      return [...blocks.floats(at, name)];
    case 'colours':
      return [...blocks.floats(at, name, 3)];
    case 'names':
      return Array.from(blocks.pointers(at, name), (text) =>
        blocks.text(text, Math.min(64, blocks.model.seek(text).remaining), name),
      );
  }
}
