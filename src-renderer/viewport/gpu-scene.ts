import { Group, Mesh, type BufferGeometry, type Camera } from 'three';
import { boundGeometry } from '../../src-shared/scene/deform.js';
import type { Emitter } from '../../src-shared/scene/effects.js';
import { clipTime } from '../../src-shared/scene/motion/clock.js';
import { Performance } from '../../src-shared/scene/motion/performance.js';
import { Poser } from '../../src-shared/scene/pose.js';
import type { Clip, Scene } from '../../src-shared/scene/scene.js';
import type { Lighting } from '../../src-shared/staging.js';
import { Belongings } from './belongings.js';
import { Chunks } from './chunks.js';
import { Illumination } from './lighting.js';
import { MatrixRows } from './matrix-rows.js';
import { skinnedBuffers, toBuffers } from './skinning.js';
import { Sprites } from './sprites.js';
import { Surface } from './surface.js';

export interface Drawing {
  readonly clock: number;
  readonly lighting: Lighting;
  readonly isTwoSided?: boolean;
  readonly pickedMesh?: number;
}

interface GpuMesh {
  readonly buffers: BufferGeometry;
  /** One for each layer. */
  readonly surfaces: readonly Surface[];
  /** Whether the buffers hold anything but the mesh at rest. */
  isBent: boolean;
}

/** A Scene on the GPU, in one clip. */
export class GpuScene {
  readonly group = new Group();
  readonly poser: Poser;
  readonly rows: MatrixRows;
  readonly meshes: readonly GpuMesh[];
  performance: Performance;
  private readonly belongings: Belongings;
  private readonly illumination = new Illumination();
  private readonly emitters: readonly (Sprites | Chunks)[];

  constructor(
    readonly scene: Scene,
    clip: Clip | undefined,
  ) {
    const belongings = (this.belongings = new Belongings(scene.images));
    this.poser = new Poser(scene);
    this.performance = new Performance(this.poser, clip);
    this.rows = new MatrixRows(scene);
    belongings.own(this.rows.texture);

    this.meshes = scene.meshes.map((mesh) => {
      const buffersWith = (uvs?: Float32Array): BufferGeometry =>
        belongings.own(skinnedBuffers(this.poser, this.rows, mesh, uvs));
      const buffers = buffersWith();
      const layers: NonNullable<typeof mesh.layers> = [{ material: mesh.material }, ...(mesh.layers ?? [])];
      const surfaces = layers.map(({ material, uvs }) => {
        const surface = this.surfaceOf(material);
        const object = new Mesh(uvs ? buffersWith(uvs) : buffers, surface.shader);
        // Its bounds are those of the rest pose.
        object.frustumCulled = false;
        object.renderOrder = scene.materials[material]!.drawOrder;
        this.group.add(object);
        return surface;
      });
      return { buffers, surfaces, isBent: false };
    });
    this.emitters = scene.emitters.map((emitter) => this.emitterOf(emitter));
    for (const { object } of this.emitters) this.group.add(object);
  }

  play(clip: Clip | undefined): void {
    if (clip !== this.performance.clip) this.performance = new Performance(this.poser, clip);
  }

  /** Brings everything to one time, for one camera. */
  prepare(camera: Camera, { clock, lighting, isTwoSided, pickedMesh }: Drawing): void {
    const { performance, illumination, rows } = this;
    const { clip } = performance;
    rows.set(this.poser.deformation(clip, clipTime(clip, clock), { clock, camera: camera.matrixWorld.elements }));
    illumination.set(lighting, performance.lightsAt(clock), camera);
    for (const [index, { surfaces }] of this.meshes.entries()) {
      for (const [layer, surface] of surfaces.entries()) {
        surface.update(performance.materialAt(index, clock, layer), clock, {
          isTwoSided,
          isPicked: index === pickedMesh,
        });
      }
      this.bend(index, clock);
    }
    for (const [index, emitter] of this.emitters.entries()) {
      emitter.update(performance.particleSystems[index]!, clock, camera, illumination);
    }
  }

  release(): void {
    this.belongings.release();
  }

  private bend(index: number, clock: number): void {
    const mesh = this.scene.meshes[index]!;
    const gpuMesh = this.meshes[index]!;
    const geometry = this.performance.geometryAt(index, clock);
    if (geometry === mesh.geometry && !gpuMesh.isBent) return;
    gpuMesh.isBent = geometry !== mesh.geometry;
    const { positions, uvs } = boundGeometry(this.poser, { ...mesh, geometry });
    for (const [name, values] of Object.entries({ position: positions, uv: uvs })) {
      const attribute = gpuMesh.buffers.getAttribute(name);
      attribute.array.set(values);
      attribute.needsUpdate = true;
    }
  }

  private surfaceOf(material: number): Surface {
    const shared = { ...this.illumination.uniforms, deformation: { value: this.rows.texture } };
    return new Surface(this.scene.materials[material]!, this.belongings, shared);
  }

  private emitterOf(emitter: Emitter): Sprites | Chunks {
    if (!emitter.chunk) return new Sprites(emitter, this.belongings);
    return new Chunks(
      emitter.chunk.map(({ geometry, material }) => {
        const surface = this.surfaceOf(material);
        surface.update(this.scene.materials[material]!, 0);
        return { geometry: this.belongings.own(toBuffers(geometry)), shader: surface.shader };
      }),
    );
  }
}
