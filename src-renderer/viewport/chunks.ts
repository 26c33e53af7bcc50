import { Group, Mesh, Vector3, type BufferGeometry, type ShaderMaterial } from 'three';
import type { ParticleSystem } from '../../src-shared/scene/motion/particles.js';
import { randomFrom } from '../../src-shared/scene/motion/random.js';

const MOST_CHUNKS = 200;

/** The particles of an emitter that throws meshes. */
export class Chunks {
  readonly object = new Group();

  constructor(private readonly pieces: readonly { geometry: BufferGeometry; shader: ShaderMaterial }[]) {}

  update(system: ParticleSystem, clock: number): void {
    const particles = system.particlesAt(clock).slice(-MOST_CHUNKS);
    while (this.object.children.length < particles.length) {
      const chunk = new Group();
      for (const { geometry, shader } of this.pieces) chunk.add(new Mesh(geometry, shader));
      this.object.add(chunk);
    }
    for (const [index, chunk] of this.object.children.entries()) {
      const particle = particles[index];
      chunk.visible = particle !== undefined;
      if (!particle) continue;
      const random = randomFrom(particle.serial);
      const axis = new Vector3(random() - 0.5, random() - 0.5, random() - 0.5).normalize();
      chunk.position.fromArray(particle.position);
      chunk.quaternion.setFromAxisAngle(axis, particle.angle);
      chunk.scale.setScalar(particle.width);
    }
  }
}
