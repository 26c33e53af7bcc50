import type { Material } from '../../../scene/scene.js';
import type { Findings } from '../../findings.js';
import type { Resources } from '../../resources.js';
import type { Model } from '../formats/mdx/model.js';
import type { Images } from './images.js';
import type { Keyed } from './keyed.js';

/** What every step of assembling one model needs. */
export interface Build {
  readonly resource: string;
  readonly model: Model;
  /** The view whose requests are recorded as this model's. */
  readonly resources: Resources;
  readonly findings: Findings;
  readonly images: Images;
  readonly keyed: Keyed;
  /** Returns its index in the Scene. Equal ones share it. */
  addMaterial(material: Material): number;
}
