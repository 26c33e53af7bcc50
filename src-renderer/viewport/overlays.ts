import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Group,
  LineSegments,
  Mesh,
  Points,
  ShaderMaterial,
  type Object3D,
  type ShaderMaterialParameters,
  type WebGLRenderer,
} from 'three';
import { boundsOf, type Bounds } from '../../src-shared/scene/bounds.js';
import { boundGeometry } from '../../src-shared/scene/deform.js';
import { colourOf, guidesIn, isOnlyCollision, type Guide, type GuideView } from '../../src-shared/scene/guides.js';
import { shownGeometries } from '../../src-shared/scene/motion/extent.js';
import { matrixAt } from '../../src-shared/scene/pose.js';
import type { Geometry, Vec3 } from '../../src-shared/scene/scene.js';
import { PICTURE_OVERLAYS } from '../../src-shared/staging.js';
import { Belongings } from './belongings.js';
import { setBlend, uniformsOf } from './blending.js';
import type { GpuScene } from './gpu-scene.js';
import { SKINNED_VERTEX_SHADER, skinnedBuffers, toBuffers, type Vertices } from './skinning.js';

export const OVERLAYS = [...PICTURE_OVERLAYS, 'markers', 'bounds', 'human'] as const;
export type Overlay = (typeof OVERLAYS)[number];

const FRAGMENT_SHADER = /* glsl */ `
  uniform vec4 colour;
  uniform bool isShaded;
  varying vec3 viewNormal;
  void main() {
    float light = isShaded ? 0.72 + 0.28 * dot(normalize(viewNormal), normalize(vec3(-0.45, 0.6, 0.75))) : 1.0;
    gl_FragColor = vec4(colour.rgb * light, 1.0) * colour.a;
    // Lines lie on their surface, and would fight with it.
    gl_FragDepth = gl_FragCoord.z - 0.00002;
  }
`;

const COLOURS: Record<Exclude<Overlay, GuideView>, Vec3> = {
  wireframe: [0.15, 0.8, 0.95],
  normals: [0.4, 0.55, 1],
  skeleton: [1, 0.55, 0.1],
  markers: [1, 0.3, 0.35],
  bounds: [0.95, 0.7, 0.1],
  human: [0.58, 0.63, 0.7],
};
/** Behind marked edges, so that they stand out from any texture. */
const VEIL: Vec3 = [0.08, 0.09, 0.11];
/** After the meshes and their particles. */
const ORDER = 2 ** 33;
const NORMAL_LENGTH = 0.015;
/** Pairs of corners, each a bit for X, Y and Z. */
const BOX_EDGES = [0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7];

function forgetDepth(renderer: WebGLRenderer): void {
  renderer.state.buffers.depth.setMask(true);
  renderer.clearDepth();
}

/** What is drawn over a Scene to explain it. */
export class Overlays {
  readonly group = new Group();
  /** Of the last pose, while the box is on. */
  bounds?: Bounds;
  private readonly belongings = new Belongings();
  private box?: BufferGeometry;

  /** `human` is the figure for scale, where it should stand. */
  constructor(
    private readonly shown: GpuScene,
    wanted: ReadonlySet<Overlay>,
    human: Geometry | undefined,
  ) {
    if (wanted.has('wireframe')) {
      const paint = this.paint(COLOURS.wireframe, 0.6, { wireframe: true });
      for (const { buffers } of shown.meshes) this.add(new Mesh(buffers, paint));
    }
    if (wanted.has('normals')) this.addNormals();
    if (wanted.has('skeleton') || shown.scene.isSkeleton) this.addSkeleton();
    for (const role of ['hidden', 'shadow', 'collision'] as const) {
      if (wanted.has(role) || (role === 'collision' && isOnlyCollision(shown.scene)))
        this.addGuides(role, wanted.has('edges'));
    }
    if (wanted.has('edges')) this.addEdges(wanted);
    if (wanted.has('markers')) this.addMarkers();
    if (wanted.has('bounds')) {
      this.box = this.buffersOf({ positions: new Float32Array(BOX_EDGES.length * 3) });
      this.add(new LineSegments(this.box, this.paint(COLOURS.bounds, 1)));
    }
    if (human)
      this.add(
        new Mesh(
          this.buffersOf(human),
          setBlend(this.paint(COLOURS.human, 1, { depthWrite: true, isShaded: true }), 'solid'),
        ),
      );
  }

  update(clock: number): void {
    const corners = this.box?.getAttribute('position');
    if (!corners) return;
    this.bounds = boundsOf(shownGeometries(this.shown.performance, clock));
    const { min = [0, 0, 0], max = min } = this.bounds ?? {};
    corners.array.set(
      BOX_EDGES.flatMap((corner) => [0, 1, 2].map((axis) => ((corner >> axis) & 1 ? max : min)[axis]!)),
    );
    corners.needsUpdate = true;
  }

  release(): void {
    this.belongings.release();
  }

  /** They often lie inside what is drawn, so they show through it. Marked edges take the place of their wires. */
  private addGuides(role: Guide['role'], marksEdges: boolean): void {
    const byColour = Map.groupBy(guidesIn(this.shown.scene, role), (guide) => colourOf(guide).join());
    for (const guides of byColour.values()) {
      const colour = colourOf(guides[0]!);
      const fill = this.paint(colour, 0.25);
      const wires = this.paint(colour, 0.4, { wireframe: true, depthTest: false });
      for (const guide of guides) {
        const buffers = this.buffersOfGuide(guide);
        this.add(new Mesh(buffers, fill));
        if (!marksEdges || !guide.edges?.length) this.add(new Mesh(buffers, wires));
      }
    }
  }

  /** Only their own guides hide them, so they are drawn last, with the depth of all else forgotten. */
  private addEdges(wanted: ReadonlySet<Overlay>): void {
    const guides = guidesIn(this.shown.scene, 'edges');
    const behind = { polygonOffset: true, polygonOffsetFactor: 2, polygonOffsetUnits: 2 };
    const depth = this.paint(VEIL, 0, { ...behind, depthWrite: true });
    for (const [index, guide] of guides.entries()) {
      const buffers = this.buffersOfGuide(guide);
      const hider = new Mesh(buffers, depth);
      if (index === 0) hider.onBeforeRender = forgetDepth;
      this.add(hider, index === 0 ? 1 : 2);
      const veil = wanted.has(guide.role) ? colourOf(guide).map((part) => part * 0.35) : VEIL;
      this.add(new Mesh(buffers, this.paint(veil, 0.7, behind)), 3);
      for (const { colour, indices } of guide.edges ?? []) {
        const lines = this.belongings.own(new BufferGeometry().setIndex(new BufferAttribute(indices, 1)));
        lines.attributes = { ...buffers.attributes };
        this.add(new LineSegments(lines, this.paint(colour, 1)), 4);
      }
    }
  }

  private buffersOfGuide(guide: Guide): BufferGeometry {
    return this.belongings.own(skinnedBuffers(this.shown.poser, this.shown.rows, guide));
  }

  private addNormals(): void {
    const { scene, poser } = this.shown;
    const bound = scene.meshes.map((mesh) => boundGeometry(poser, mesh));
    const { min = [0, 0, 0], max = min } = boundsOf(bound) ?? {};
    const length = Math.hypot(...max.map((end, axis) => end - min[axis]!)) * NORMAL_LENGTH;
    const twice = (values: ArrayLike<number>, width: number): Float32Array =>
      new Float32Array(values.length * 2).map((_, at) => values[Math.floor(at / width / 2) * width + (at % width)]!);
    const paint = this.paint(COLOURS.normals, 0.9);
    for (const [index, mesh] of scene.meshes.entries()) {
      const normals = twice(bound[index]!.normals, 3);
      const positions = twice(bound[index]!.positions, 3).map(
        (value, at) => value + (at % 6 < 3 ? 0 : normals[at]! * length),
      );
      const { nodes, weights } = this.shown.rows.influencesOf(mesh);
      this.add(
        new LineSegments(this.buffersOf({ positions, nodes: twice(nodes, 4), weights: twice(weights, 4) }), paint),
      );
    }
  }

  private addSkeleton(): void {
    const { scene } = this.shown;
    const joints = scene.nodes.flatMap(({ parent, joint }, node) => (joint && parent >= 0 ? { parent, node } : []));
    // Lines to a root that is only a holder would join every loose node to the ground.
    const isRootABone =
      scene.meshes.some(({ skin }) => skin?.bones.includes(0)) ||
      joints.filter(({ parent }) => parent === 0).length === 1;
    const ends = joints.flatMap(({ parent, node }) => [parent > 0 || isRootABone ? parent : node, node]);
    this.addJoined('skeleton', ends);
  }

  /** A dot at each node, and a line between each pair. */
  private addJoined(overlay: 'skeleton' | 'markers', ends: readonly number[]): void {
    const { poser } = this.shown;
    const buffers = this.buffersOf({
      positions: Float32Array.from(ends.flatMap((node) => [...matrixAt(poser.bind, node).subarray(12, 15)])),
      nodes: ends.flatMap((node) => [node, 0, 0, 0]),
      weights: Float32Array.from(ends.flatMap(() => [1, 0, 0, 0])),
    });
    const paint = this.paint(COLOURS[overlay], 1, { depthTest: false });
    this.add(new LineSegments(buffers, paint));
    this.add(new Points(buffers, paint));
  }

  /** A camera is a line to its target. */
  private addMarkers(): void {
    const { markers = [], cameras = [] } = this.shown.scene;
    this.addJoined('markers', [
      ...markers.flatMap(({ node }) => [node, node]),
      ...cameras.flatMap(({ node, target }) => [node, target]),
    ]);
  }

  private paint(
    colour: readonly number[],
    alpha: number,
    { isShaded = false, ...settings }: ShaderMaterialParameters & { isShaded?: boolean } = {},
  ): ShaderMaterial {
    const material = new ShaderMaterial({
      name: 'overlay',
      vertexShader: SKINNED_VERTEX_SHADER,
      fragmentShader: FRAGMENT_SHADER,
      uniforms: uniformsOf({
        deformation: this.shown.rows.texture,
        colour: [...colour, alpha],
        isShaded,
      }),
      side: DoubleSide,
      depthWrite: false,
      ...settings,
    });
    return this.belongings.own(setBlend(material, 'over'));
  }

  private buffersOf(vertices: Vertices): BufferGeometry {
    return this.belongings.own(toBuffers(vertices));
  }

  private add(object: Object3D, pass = 0): void {
    object.frustumCulled = false;
    object.renderOrder = ORDER + pass;
    this.group.add(object);
  }
}
