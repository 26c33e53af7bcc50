import { decodeText } from '../../../bytes/code-pages.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { Blocks } from '../formats/mdl/binary-blocks.js';
import { isCompiled } from '../formats/mdl/mdl.js';
import type { Family } from './families.js';
import { MODEL_BLOCK, namesResource, type Mention, type Place } from './mentions.js';

/** Offsets in a compiled model, from the start of each header. */
const HEADER = { name: 0x08, root: 0x48, animations: 0x78, supermodel: 0xa8, animationRoot: 0x78 };
const NODE = { name: 0x20, children: 0x48, flags: 0x6c, flareTextures: 0xa4 };
const LIGHT_FLAG = 0x02;
const NAME_SIZE = 64;
const NODE_NAME_SIZE = 32;
/** The fields that name a resource, in the nodes that have each flag: meshes, emitters and references. */
const NODE_FIELDS: readonly (readonly [flag: number, offset: number, size: number, Family])[] = [
  [0x20, 0xe8, 64, 'texture'],
  [0x20, 0x128, 64, 'texture'],
  [0x20, 0x168, 64, 'texture'],
  [0x20, 0x1a8, 64, 'texture'],
  [0x04, 0xe8, 64, 'texture'],
  [0x04, 0x128, 16, 'model'],
  [0x10, 0x70, 64, 'model'],
];

const NAMING_LINE =
  /^[ \t]*(?:(bitmap|texture[0-3]?|materialname)|chunkname|refmodel|(setsupermodel)[ \t]+[^\s\0]+)[ \t]+([^\s\0]+)/dgim;
const MODEL_NAME_LINE =
  /^[ \t]*(?:newmodel|setsupermodel|beginmodelgeom|endmodelgeom|donemodel|(?:newanim|doneanim)[ \t]+\S+)[ \t]+([^\s\0]+)/dgim;
const NODE_NAME_LINE = /^[ \t]*(?:node[ \t]+\S+|parent|animroot)[ \t]+([^\s\0]+)/dgim;
const FLARE_LIST = /^[ \t]*texturenames[ \t]+(\d+)/gim;
const WEIGHT_LIST = /^[ \t]*weights[ \t]+(\d+)/gim;

/** The textures, materials and models that a model names. */
export function modelMentions(bytes: Uint8Array, source: Origin): Mention[] {
  return (isCompiled(bytes) ? binaryMentions(bytes, source) : textMentions(decodeText(bytes))).filter(namesResource);
}

/** Where a model says its own name. Its root node has it too, and the game expects both to be the file's. */
export function ownNamePlaces(bytes: Uint8Array, source: Origin, resref: string): Place[] {
  const { header, nodes } = isCompiled(bytes) ? binaryNames(bytes, source) : textNames(decodeText(bytes));
  const own = new Set([resref, header[0]?.name.toLowerCase()]);
  return [...header, ...nodes.filter(({ name }) => own.has(name.toLowerCase()))];
}

function textMentions(text: string): Mention[] {
  const lines = Array.from(text.matchAll(NAMING_LINE), (match): Mention => {
    const isSupermodel = match[2] !== undefined;
    return { family: match[1] ? 'texture' : 'model', isSupermodel, name: match[3]!, at: match.indices![3]![0] };
  });
  return [...lines, ...wordsOfLists(text, FLARE_LIST).map((place): Mention => ({ ...place, family: 'texture' }))];
}

function textNames(text: string): { header: Place[]; nodes: Place[] } {
  const places = (line: RegExp): Place[] =>
    Array.from(text.matchAll(line), (match) => ({ name: match[1]!, at: match.indices![1]![0] }));
  return { header: places(MODEL_NAME_LINE), nodes: [...places(NODE_NAME_LINE), ...wordsOfLists(text, WEIGHT_LIST)] };
}

/** The words on the lines that follow each heading, which says how many there are. */
function wordsOfLists(text: string, heading: RegExp): Place[] {
  const places: Place[] = [];
  const nextLine = /[\r\n]+([^\r\n]*)/dg;
  for (const match of text.matchAll(heading)) {
    nextLine.lastIndex = match.index + match[0].length;
    for (let left = Number(match[1]), line; left > 0 && (line = nextLine.exec(text)); left--) {
      if (/^\s*end(node|list)\b/i.test(line[1]!)) break;
      for (const word of line[1]!.matchAll(/\S+/g))
        places.push({ name: word[0], at: line.indices![1]![0] + word.index });
    }
  }
  return places;
}

function fieldAt(blocks: Blocks, at: number, size: number): Place {
  return { name: blocks.text(at, size, 'name'), at: MODEL_BLOCK + at, size };
}

function binaryMentions(bytes: Uint8Array, source: Origin): Mention[] {
  const blocks = new Blocks(bytes, source);
  const mentions: Mention[] = [
    { ...fieldAt(blocks, HEADER.supermodel, NAME_SIZE), family: 'model', isSupermodel: true },
  ];
  // A set visits what is added while it is walked, and each node once.
  const nodes = new Set([blocks.u32(HEADER.root, 'root node')]);
  for (const at of nodes) {
    if (at === 0) continue;
    const flags = blocks.u32(at + NODE.flags, 'node flags');
    for (const [flag, offset, size, family] of NODE_FIELDS) {
      if (flags & flag) mentions.push({ ...fieldAt(blocks, at + offset, size), family });
    }
    if (flags & LIGHT_FLAG) mentions.push(...(blocks.optional('flares', '', () => flareMentions(blocks, at)) ?? []));
    for (const child of blocks.pointers(at + NODE.children, 'children')) nodes.add(child);
  }
  return mentions;
}

function flareMentions(blocks: Blocks, light: number): Mention[] {
  const { offset } = blocks.span(light + NODE.flareTextures, 'flare textures');
  return Array.from(blocks.pointers(light + NODE.flareTextures, 'flare textures'), (at, index) => ({
    ...fieldAt(blocks, at, Math.min(NAME_SIZE, blocks.model.seek(at).remaining)),
    family: 'texture',
    pointerAt: MODEL_BLOCK + offset + index * 4,
  }));
}

function binaryNames(bytes: Uint8Array, source: Origin): { header: Place[]; nodes: Place[] } {
  const blocks = new Blocks(bytes, source);
  const animations = [...blocks.pointers(HEADER.animations, 'animations')];
  const roots = [0, ...animations].map((at) => blocks.u32(at + HEADER.root, 'root node')).filter(Boolean);
  return {
    header: [fieldAt(blocks, HEADER.name, NAME_SIZE)],
    nodes: [
      ...roots.map((at) => fieldAt(blocks, at + NODE.name, NODE_NAME_SIZE)),
      ...animations.map((at) => fieldAt(blocks, at + HEADER.animationRoot, NAME_SIZE)),
    ],
  };
}
