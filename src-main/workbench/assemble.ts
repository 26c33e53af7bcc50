import type { Options } from '../../src-shared/games/controls.js';
import type { Assembly } from '../../src-shared/games/game.js';
import { OUTSIDE, type Copy } from '../../src-shared/games/resources.js';
import { FormatError, messageOf } from '../../src-shared/bytes/format-error.js';
import { toDiagnostic } from '../../src-shared/diagnostics/diagnostic-error.js';
import type { Diagnostic } from '../../src-shared/diagnostics/diagnostic.js';
import { LOOK_FORMAT } from '../../src-shared/look-file.js';
import { extensionOf } from '../../src-shared/names.js';
import type { Subject, Target } from '../../src-shared/requests.js';
import type { Clip } from '../../src-shared/scene/scene.js';
import { checkSceneSize, withinClipKeys, withinExportKeys } from '../../src-shared/scene/size.js';
import { withPicturesByPath } from './outside-pictures.js';
import { layOver, openLook } from './saved-looks.js';
import type { Session } from './session.js';
import { describeMissingResources } from './subject-diagnostics.js';
import { resolveTarget, type Resolved } from './targets.js';

export interface Assembled extends Assembly {
  /** The resolved name. */
  readonly name: string;
  /** What was read to build its Scene. */
  readonly files: readonly Copy[];
  /** What the game put together, and with which options. For a saved look, these are not the subject's. */
  readonly base: Target;
  readonly options: Options;
  /** One for each name in `scene.missing`. */
  readonly missingResources: () => Diagnostic[];
}

/** `resolve` lets a caller get at the record of requests, which is worth having even if this throws. */
export function assemble(session: Session, { options = {}, ...target }: Subject, resolve = resolveTarget): Assembled {
  const resolved = resolve(session, target);
  if (extensionOf(resolved.name) !== LOOK_FORMAT) return assembleBase(session, target, resolved, options);

  const { title, base, options: saved } = openLook(session, resolved);
  const assembleWith = (all: Options): Assembled => {
    try {
      return assembleBase(session, base, resolve(session, base), all);
    } catch (error) {
      // A game knows an option only by its id, and not that it was read from a file.
      const { code, data } = toDiagnostic(error);
      const isSaved =
        code === 'invalid-option' && Object.keys(saved).some((id) => !(id in options) && data?.['option'] === id);
      throw isSaved ? new FormatError(resolved.name, messageOf(error)) : error;
    }
  };
  const assembly = layOver(saved, options, assembleWith);
  return {
    ...assembly,
    name: resolved.name,
    scene: { ...assembly.scene, name: title },
    files: [...resolved.resources.filesRead, ...assembly.files],
    opening: undefined,
  };
}

function assembleBase(
  session: Session,
  base: Target,
  { name, isRow, resources }: Resolved,
  options: Options,
): Assembled {
  const assembly = withinExportKeys(name, () => session.mount.rules.assemble(resources, name, options));
  checkSceneSize(assembly.scene, name);
  const clip = (animation: string): Clip => withinClipKeys(name, animation, () => assembly.clip(animation));
  const missingResources = (): Diagnostic[] => describeMissingResources(assembly.scene, resources.links);
  const assembled = { ...assembly, clip, name, files: resources.filesRead, base, options, missingResources };
  const isOutside = !isRow && resources.copies(name)[0]?.kind === OUTSIDE;
  return isOutside ? withPicturesByPath(assembled, resources) : assembled;
}
