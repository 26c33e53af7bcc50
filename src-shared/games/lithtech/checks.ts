import { extensionOf, someOf } from '../../names.js';
import type { CheckContext, Checks, Fault } from '../checks.js';
import type { Copy, Resources } from '../resources.js';
import { UNTESTED_FORMAT } from './caveats.js';
import { MATERIAL_EXTENSION, readMaterial, texturesOf } from './formats/material.js';
import type { Model } from './formats/model.js';
import { isModel, modelReaderFor } from './formats/read-model.js';
import { readTexture } from './formats/texture.js';
import { MOST_NODES, MOST_SLOTS } from './limits.js';
import { resolve, resourceName } from './paths.js';

const RULES: Checks['rules'] = {
  'no-animation': {
    severity: 'error',
    title: 'Model without an animation',
    advice: "Give it one, even of a single key. The game's tools crash without.",
  },
  'over-model-limit': {
    severity: 'error',
    title: 'More nodes or material slots than the engine holds',
    advice: `Bring it down to ${MOST_NODES} nodes and ${MOST_SLOTS} material slots.`,
  },
};

export function createChecks(hasGame: boolean): Checks {
  return {
    rules: RULES,
    lackRules: { 'child model': 'missing-model' },
    // Mods are listed beside the game's own archives, so nothing tells the two apart.
    isBase: () => false,
    hasGame,
    ofContent,
    ofWarning: ({ code }) => (code === UNTESTED_FORMAT ? [] : undefined),
    // A material tells of its own missing textures.
    matters: (_context, _subject, { role }) => role !== 'texture',
  };
}

function ofContent({ resources }: CheckContext, { name }: Copy): Fault[] {
  const extension = extensionOf(name);
  if (extension === 'dds') resources.read(name, readTexture);
  if (extension === MATERIAL_EXTENSION) return ofMaterial(resources, name);
  return isModel(name) ? ofModel(name, resources.load(name, modelReaderFor(name))!) : [];
}

function ofMaterial(resources: Resources, name: string): Fault[] {
  const paths = resources.load(name, readMaterial)!.shaders.flatMap(texturesOf);
  const lacking = paths.flatMap(({ path }) => (resolve(resources, path, name) ? [] : resourceName(path)));
  return Array.from(new Set(lacking), (resource) => ({
    rule: 'missing-texture',
    resource,
    culprit: name,
    message: `The texture ${resource} is missing. ${name} names it`,
  }));
}

function ofModel(resource: string, { form, nodes, pieces, animations }: Model): Fault[] {
  // Assembling it reads only the finest level and no animation.
  for (const { sections, shadows } of pieces.flatMap(({ lods }) => lods)) {
    for (const section of [...sections, ...shadows]) if (section.triangles > 0) section.decode();
  }
  for (const animation of animations) animation.keys();
  const beyond = pieces.filter(({ lods }) => lods.some(({ slot }) => slot >= MOST_SLOTS)).map(({ name }) => name);
  const faults: (readonly [boolean, string, string])[] = [
    [form !== 'Model00p' && animations.length === 0, 'no-animation', 'it has no animation'],
    [nodes.length > MOST_NODES, 'over-model-limit', `it has ${nodes.length} nodes, and the engine holds ${MOST_NODES}`],
    [
      beyond.length > 0,
      'over-model-limit',
      `the material slot of ${someOf(beyond)} is beyond the engine's ${MOST_SLOTS}`,
    ],
  ];
  return faults.flatMap(([applies, rule, problem]) =>
    applies ? { rule, resource, message: `${resource}: ${problem}` } : [],
  );
}
