import { createWarning } from '../diagnostics/diagnostic.js';
import { GAME_FORMATS } from '../games/games.js';
import { Poser } from '../scene/pose.js';
import type { Clip, Scene } from '../scene/scene.js';
import { withinExportKeys } from '../scene/size.js';
import { withoutPeriods } from '../scene/tracks.js';
import { withCollision } from './collision.js';
import { holdsAnimations, type Exported, type ExportFormat, type Moment } from './exported.js';
import { exportGlb, exportGltf } from './gltf/gltf.js';
import { withoutHidden, withSwitches } from './hiding.js';
import { withLayersBaked } from './layers.js';
import { exportObj } from './obj.js';
import { effectsLeftOut, withMorphsAt, withoutFlipBooks } from './still.js';
import { exportStl } from './stl.js';
import { withVerticesSettled } from './vertices.js';

/** Past this, products of transforms overflow 32-bit numbers. */
const LARGEST_TRANSFORM = 1e12;

export interface ExportSettings {
  readonly format: ExportFormat;
  /** The files' name, without extension. */
  readonly stem: string;
  /** For the formats that hold animations. */
  readonly clips: readonly Clip[];
  /** For those that do not. */
  readonly moment: Moment;
  /** STL only, in millimetres. */
  readonly height?: number;
  /** Whether to add the collision to what is drawn. */
  readonly collision?: boolean;
}

export async function exportScene(scene: Scene, settings: ExportSettings): Promise<Exported> {
  if (!new Poser(scene).bind.every((value) => Math.abs(value) < LARGEST_TRANSFORM)) {
    throw new Error('its nodes are scaled or moved beyond any sensible size');
  }
  const { moment, collision } = settings;
  const whole = collision ? withCollision(scene) : scene;
  const lacks =
    collision && whole.meshes.length === scene.meshes.length
      ? [createWarning('missing-collision', 'It has no collision to export')]
      : [];
  const clips = withinExportKeys(scene.name, () => settings.clips.map(withoutPeriods));
  const { files, warnings } = await write(whole, { ...settings, clips });
  const holdsMorphs = !GAME_FORMATS.some(({ id }) => id === settings.format);
  const lost = effectsLeftOut(scene, moment.clip ? [moment.clip] : settings.clips, holdsMorphs);
  return { files, warnings: [...warnings, ...lacks, ...lost] };
}

async function write(whole: Scene, { format, stem, clips: all, moment, height }: ExportSettings): Promise<Exported> {
  const ofGame = GAME_FORMATS.find(({ id }) => id === format);
  if (ofGame) return ofGame.write(whole, all, stem);
  const { scene: shown, clips } = holdsAnimations(format)
    ? withSwitches(whole, all)
    : { scene: withoutHidden(withMorphsAt(whole, moment), moment), clips: [] };
  const scene = withVerticesSettled(withoutFlipBooks(withLayersBaked(shown)));
  switch (format) {
    case 'glb':
      return exportGlb(scene, clips, stem);
    case 'gltf':
      return exportGltf(scene, clips, stem);
    case 'obj':
      return exportObj(scene, moment, stem);
    case 'stl':
      return exportStl(scene, moment, stem, height);
    default:
      throw new Error(`there is no format "${format}"`);
  }
}
