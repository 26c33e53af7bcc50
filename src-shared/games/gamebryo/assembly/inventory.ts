import { quat, vec3 } from 'gl-matrix';
import { boundsOf } from '../../../scene/bounds.js';
import { posedGeometries } from '../../../scene/deform.js';
import { Poser } from '../../../scene/pose.js';
import type { Scene, SceneNode, Vec3 } from '../../../scene/scene.js';
import type { ChoiceControl, Options } from '../../controls.js';
import { createOptionError } from '../../option-error.js';
import type { InventoryMarker } from '../formats/nif/blocks/extra-data.js';
import { blocksOf, type Nif } from '../formats/nif/nif.js';
import { type Build, ROOT } from './build.js';
import { NO_MOVE, toSceneRotation } from './space.js';

const FIELD_OF_VIEW = 30;
const ZOOMS = [0.1, 10] as const;

function markerOf(nif: Nif): Pick<InventoryMarker, 'angles' | 'zoom'> {
  return blocksOf(nif, 'inventoryMarker')[0] ?? { angles: [0, 0, 0], zoom: 1 };
}

export function isInventoryView({ view }: Options): boolean {
  if (view && view !== 'world' && view !== 'inventory') {
    throw createOptionError('view', `"${view}" is neither world nor inventory`);
  }
  return view === 'inventory';
}

export function viewControl(options: Options): ChoiceControl {
  const choices = [
    { value: 'world', label: 'World' },
    { value: 'inventory', label: 'Inventory' },
  ];
  return { kind: 'choice', id: 'view', label: 'View', value: options['view'] || 'world', choices, isMode: true };
}

/** Call it before any skin is bound. The engine's angles run clockwise. */
export function turnForInventory({ nodes }: Build, nif: Nif): void {
  const [x, y, z] = markerOf(nif).angles;
  const turn: quat = [0, 0, 0, 1];
  quat.rotateZ(turn, quat.rotateY(turn, quat.rotateX(turn, turn, -x), -y), -z);
  nodes[ROOT] = { ...nodes[ROOT]!, rotation: toSceneRotation([turn[0], turn[1], turn[2], turn[3]]) };
}

/** Makes it open in a camera that looks straight at its front, from as near as the marker's zoom says. */
export function withInventoryCamera(scene: Scene, nif: Nif): Scene {
  const bounds = boundsOf(posedGeometries(new Poser(scene)));
  if (!bounds) return scene;
  const [x = 0, y = 0, z = 0] = vec3.lerp([0, 0, 0], bounds.min, bounds.max, 0.5);
  const radius = vec3.distance(bounds.min, bounds.max) / 2;
  const zoom = Math.min(ZOOMS[1], Math.max(ZOOMS[0], markerOf(nif).zoom || 1));
  const distance = radius / Math.sin((FIELD_OF_VIEW * Math.PI) / 360) / zoom;
  const { nodes, cameras = [] } = scene;
  const root = nodes[ROOT]!;
  // They hang from the root, whose turn they must undo.
  const back = quat.conjugate([0, 0, 0, 1], root.rotation);
  const at = (name: string, place: Vec3): SceneNode => {
    const [across = 0, up = 0, along = 0] = vec3.transformQuat([0, 0, 0], place, back);
    return { ...root, ...NO_MOVE, name, kind: 'camera', parent: ROOT, joint: false, translation: [across, up, along] };
  };
  return {
    ...scene,
    nodes: [...nodes, at('Inventory camera', [x, y, z + distance]), at('Inventory target', [x, y, z])],
    cameras: [
      ...cameras,
      { name: 'Inventory', node: nodes.length, target: nodes.length + 1, fieldOfView: FIELD_OF_VIEW },
    ],
    homeCamera: cameras.length,
  };
}
