import { formatDiagnostics } from '../../../diagnostics/diagnostic.js';
import { counted, someOf } from '../../../names.js';
import type { Resources } from '../../resources.js';
import type { Model, ModelFault } from '../formats/mdx/model.js';
import { UNCONFIRMED_VERSION } from '../formats/mdx/versions.js';
import { resourceName } from '../paths.js';
import { findTexture, findTextureNearby } from '../textures.js';
import { type Holdings, texturePathsOf } from './holdings.js';
import { findMisplaced } from './imports.js';
import { mayBeStock, pathOf } from './map-paths.js';
import type { GameFault } from './rules.js';

/** What the reader warned of, sorted into rules. */
export function checkStructure(resource: string, model: Model): GameFault[] {
  const { version = [], irregular = [] } = Object.groupBy(model.warnings, ({ code }) =>
    code === UNCONFIRMED_VERSION ? 'version' : 'irregular',
  );
  const one = (rule: GameFault['rule'], messages: readonly string[], cases?: string[]): GameFault[] => {
    if (messages.length === 0) return [];
    const more = messages.length > 3 ? `. There are ${messages.length - 3} more` : '';
    return [{ rule, resource, message: `${resource}: ${messages.slice(0, 3).join('. ')}${more}`, cases }];
  };
  const ofKind = (rule: GameFault['rule'], kind: ModelFault['kind']): GameFault[] => {
    const found = model.faults.filter((fault) => fault.kind === kind);
    return one(
      rule,
      found.map(({ message }) => message),
      found.map(({ part }) => part),
    );
  };
  return [
    ...ofKind('bad-reference', 'reference'),
    ...ofKind('bad-value', 'value'),
    ...one('irregular-model', formatDiagnostics(irregular)),
    ...one('unconfirmed-version', formatDiagnostics(version)),
  ];
}

/** A texture that is simply missing is for the general rule. */
export function checkTextures(holdings: Holdings, resources: Resources, name: string, model: Model): GameFault[] {
  const faults: GameFault[] = [];
  const unknown: string[] = [];
  for (const asked of texturePathsOf(model)) {
    if (findTexture(resources, asked, name) ?? findTextureNearby(resources, asked, name)) continue;
    const misplaced = findMisplaced(holdings, asked, name);
    const isUnknown = !holdings.hasGame && mayBeStock(resourceName(asked));
    if (misplaced) {
      const rule = isUnknown ? 'likely-misplaced-texture' : 'misplaced-texture';
      const message = `${name} asks for ${asked}, but the texture was imported as ${pathOf(misplaced).replaceAll('/', '\\')}`;
      faults.push({ rule, resource: resourceName(asked), culprit: name, message });
    } else if (isUnknown) unknown.push(asked);
  }
  if (unknown.length === 0) return faults;
  const message = `${name} uses ${counted(unknown.length, 'texture')} that only the game could supply: ${someOf(unknown, 3)}`;
  return [...faults, { rule: 'needs-game', resource: name, message }];
}
