import { Mesh, NoBlending, PlaneGeometry, ShaderMaterial, Vector3, Vector4, type PerspectiveCamera } from 'three';
import type { Backdrop } from '../../src-shared/staging.js';

/** Top, bottom, and the glow behind the subject. */
export const BACKDROP_COLOURS: Record<Exclude<Backdrop, 'none'>, readonly [string, string, string]> = {
  black: ['#000000', '#000000', '#000000'],
  grey: ['#4d5158', '#2b2d32', '#747983'],
  white: ['#ffffff', '#ffffff', '#ffffff'],
  sky: ['#4f8fd0', '#d6e4ee', '#b9d6ee'],
  dusk: ['#17142e', '#5c2f3a', '#7c4a58'],
  forest: ['#0d1d14', '#131c0e', '#3b5a36'],
  parchment: ['#b3976a', '#94784d', '#ecdcb8'],
  green: ['#00b140', '#00b140', '#00b140'],
};

const VERTEX_SHADER = /* glsl */ `
  uniform vec4 tile;
  varying vec2 place;
  void main() {
    place = tile.xy + vec2(uv.x, 1.0 - uv.y) * tile.zw;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }
`;

const FRAGMENT_SHADER = /* glsl */ `
  uniform vec3 colours[3];
  varying vec2 place;
  void main() {
    float glow = 1.0 - smoothstep(0.0, 0.7, distance(place, vec2(0.5, 0.42)));
    gl_FragColor = vec4(mix(mix(colours[0], colours[1], place.y), colours[2], glow), 1.0);
  }
`;

const toChannels = (colour: string): Vector3 =>
  new Vector3(...[1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16) / 255));

/** Drawn here and not by the page, so that light is truly added to it, and pictures have it too. */
export class BackdropMesh {
  private readonly uniforms = { tile: { value: new Vector4() }, colours: { value: [] as Vector3[] } };
  readonly object = new Mesh(
    new PlaneGeometry(2, 2),
    new ShaderMaterial({
      vertexShader: VERTEX_SHADER,
      fragmentShader: FRAGMENT_SHADER,
      uniforms: this.uniforms,
      blending: NoBlending,
      depthTest: false,
      depthWrite: false,
    }),
  );

  constructor() {
    this.object.renderOrder = -2;
    this.object.frustumCulled = false;
  }

  /** The camera may be drawing one tile of a larger picture. */
  set(backdrop: Backdrop, { view }: PerspectiveCamera): void {
    this.object.visible = backdrop !== 'none';
    if (backdrop === 'none') return;
    this.uniforms.colours.value = BACKDROP_COLOURS[backdrop].map(toChannels);
    const { fullWidth = 1, fullHeight = 1, offsetX = 0, offsetY = 0, width = 1, height = 1 } = view ?? {};
    this.uniforms.tile.value.set(offsetX / fullWidth, offsetY / fullHeight, width / fullWidth, height / fullHeight);
  }
}
