import { BufferAttribute, BufferGeometry, DoubleSide, Mesh, ShaderMaterial, Vector3, type Camera } from 'three';
import type { Emitter } from '../../src-shared/scene/effects.js';
import type { ParticleSystem } from '../../src-shared/scene/motion/particles.js';
import type { Belongings } from './belongings.js';
import { neutralOf, setBlend, uniformsOf } from './blending.js';
import type { Illumination } from './lighting.js';
import { bandOf, ribbonOf, spriteOf, type Quad } from './sprite-corners.js';

const VERTEX_SHADER = /* glsl */ `
  attribute vec4 tint;
  // Where the corner lies in the sprite, and which column and row of the sheet the sprite shows.
  attribute vec4 cell;
  varying vec4 colour;
  varying vec4 place;
  void main() {
    colour = tint;
    place = cell;
    gl_Position = projectionMatrix * viewMatrix * vec4(position, 1.0);
  }
`;

const FRAGMENT_SHADER = /* glsl */ `
  uniform sampler2D image;
  uniform vec2 sheet;
  // For a sprite with no image: along which of its axes it fades out.
  uniform vec2 fading;
  uniform float neutral;
  uniform bool hasImage, adds, cuts;
  varying vec4 colour;
  varying vec4 place;
  void main() {
    vec4 paint = vec4(1.0);
    if (hasImage) paint = texture2D(image, (place.zw + clamp(place.xy, 0.004, 0.996)) / sheet);
    else paint.a = (adds && fading.x == fading.y ? 0.25 : 0.6) * pow(max(1.0 - 2.0 * length((place.xy - 0.5) * fading), 0.0), 1.5);
    paint = clamp(paint * colour, 0.0, 1.0);
    if (cuts && paint.a < 0.5) discard;
    gl_FragColor = vec4(paint.rgb, adds ? max(max(paint.r, paint.g), paint.b) : 1.0) * (cuts ? 1.0 : paint.a);
    if (neutral > 0.0) gl_FragColor = vec4(mix(vec3(neutral), paint.rgb, paint.a), neutral);
  }
`;

/** After every mesh, whatever their own order. */
const FIRST_ORDER = 2 ** 32;
const CORNER_PLACES = [
  [0, 1],
  [1, 1],
  [1, 0],
  [0, 0],
] as const;
const QUAD_INDICES = [0, 1, 2, 0, 2, 3];
const WHITE = new Vector3(1, 1, 1);

/** The particles of one emitter, as one mesh that is made anew for each picture. */
export class Sprites {
  readonly object: Mesh;
  private capacity = 0;

  constructor(
    private readonly emitter: Emitter,
    belongings: Belongings,
  ) {
    const { alphaMode, columns, rows, facing, drawOrder } = emitter;
    const image = belongings.texture(emitter.image, { clampU: true, clampV: true });
    const material = new ShaderMaterial({
      name: 'sprites',
      vertexShader: VERTEX_SHADER,
      fragmentShader: FRAGMENT_SHADER,
      uniforms: uniformsOf({
        image,
        hasImage: image !== null,
        sheet: [columns, rows],
        adds: alphaMode === 'add',
        cuts: alphaMode === 'cutout',
        fading: [Number(facing !== 'band'), Number(facing !== 'ribbon')],
        neutral: neutralOf(alphaMode),
      }),
      side: DoubleSide,
      depthWrite: alphaMode === 'cutout',
    });
    setBlend(material, alphaMode === 'blend' ? 'over' : alphaMode === 'cutout' ? 'solid' : alphaMode);
    this.object = new Mesh(new BufferGeometry(), belongings.own(material));
    this.object.frustumCulled = false;
    // Light is added last, so that a fire shows through its own smoke.
    this.object.renderOrder = FIRST_ORDER + drawOrder + (alphaMode === 'add' ? 0.5 : 0);
    belongings.own({ dispose: () => this.object.geometry.dispose() });
  }

  update(system: ParticleSystem, clock: number, camera: Camera, illumination: Illumination): void {
    const { facing, alphaMode, isLit } = this.emitter;
    const particles = system.particlesAt(clock);
    const values = system.valuesAt(clock);
    const quads =
      facing === 'band'
        ? bandOf(particles, values)
        : facing === 'ribbon'
          ? ribbonOf(particles, camera)
          : particles.map((each) => spriteOf(each, facing, values.blur, camera));
    if (alphaMode === 'blend' && facing !== 'ribbon' && facing !== 'band') {
      const distanceOf = ({ bottom: { position } }: Quad): number =>
        camera.position.distanceToSquared({ x: position[0], y: position[1], z: position[2] });
      quads.sort((a, b) => distanceOf(b) - distanceOf(a));
    }
    const origin = isLit ? particles[0]?.frameOfReference : undefined;
    this.write(quads, origin ? illumination.tintAt(new Vector3().fromArray(origin, 12)) : WHITE);
  }

  private write(quads: readonly Quad[], light: Vector3): void {
    this.object.visible = quads.length > 0;
    if (quads.length === 0) return;
    if (quads.length > this.capacity) this.grow(2 * quads.length);
    const { geometry } = this.object;
    const [positions, tints, cells] = ['position', 'tint', 'cell'].map((name) => geometry.getAttribute(name));
    const { columns } = this.emitter;
    for (const [index, { corners, bottom, top, places = CORNER_PLACES }] of quads.entries()) {
      for (const [corner, [u, v]] of places.entries()) {
        const { colour, alpha } = corner < 2 ? bottom : top;
        const { x, y, z } = corners[corner]!;
        const vertex = index * 4 + corner;
        positions!.setXYZ(vertex, x, y, z);
        tints!.setXYZW(vertex, colour[0] * light.x, colour[1] * light.y, colour[2] * light.z, alpha);
        cells!.setXYZW(vertex, u, v, bottom.frame % columns, Math.floor(bottom.frame / columns));
      }
    }
    for (const attribute of [positions, tints, cells]) attribute!.needsUpdate = true;
    geometry.setDrawRange(0, quads.length * QUAD_INDICES.length);
  }

  private grow(capacity: number): void {
    const indices = Uint16Array.from(
      { length: capacity * 6 },
      (_, at) => Math.floor(at / 6) * 4 + QUAD_INDICES[at % 6]!,
    );
    const attribute = (width: number): BufferAttribute =>
      new BufferAttribute(new Float32Array(capacity * 4 * width), width);
    this.capacity = capacity;
    this.object.geometry.dispose();
    this.object.geometry = new BufferGeometry()
      .setIndex(new BufferAttribute(indices, 1))
      .setAttribute('position', attribute(3))
      .setAttribute('tint', attribute(4))
      .setAttribute('cell', attribute(4));
  }
}
