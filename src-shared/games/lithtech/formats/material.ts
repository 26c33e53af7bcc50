import { ByteWriter } from '../../../bytes/byte-writer.js';
import type { CodePage } from '../../../bytes/code-pages.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { Cursor } from './cursor.js';

export const MATERIAL_EXTENSION = 'mat00';

export interface Shader {
  /** Its `.fx` file, whose path is all that tells how it blends. */
  readonly path: string;
  readonly parameters: readonly Parameter[];
}

export interface Parameter {
  readonly name: string;
  readonly value: string | number | readonly number[];
}

export interface MaterialFile {
  readonly shaders: readonly Shader[];
}

const Type = { text: 1, vector: 2, colour: 3, whole: 4, float: 5 } as const;

export function readMaterial(bytes: Uint8Array, source: Origin, codePage?: CodePage): MaterialFile {
  const cursor = new Cursor(bytes, source, codePage);
  if (!cursor.acceptTag('LTMI')) throw cursor.error('it is not a material: it does not start with "LTMI"', 0);
  const shaders = cursor.list(6, 'shaders', () => ({
    path: cursor.text('shader'),
    parameters: cursor.list(8, 'parameters', () => readParameter(cursor)),
  }));
  return { shaders };
}

function readParameter(cursor: Cursor): Parameter {
  const start = cursor.offset;
  const type = cursor.u32('parameter type');
  const name = cursor.text('parameter name');
  switch (type) {
    case Type.text:
      return { name, value: cursor.text(name) };
    case Type.vector:
      return { name, value: cursor.vec3(name) };
    case Type.colour:
      return { name, value: cursor.quat(name) };
    case Type.whole:
      return { name, value: cursor.i32(name) };
    case Type.float:
      return { name, value: cursor.f32(name) };
    default:
      throw cursor.error(`the parameter "${name}" is of the unknown type ${type}`, start);
  }
}

/** The parameters that name a texture. */
export function texturesOf({ parameters }: Shader): { name: string; path: string }[] {
  return parameters.flatMap(({ name, value }) =>
    typeof value === 'string' && /^t[A-Z]|map$/.test(name) && value.trim() ? { name, path: value } : [],
  );
}

/** One shader, with its textures by parameter, after the three parameters that every real material starts with. */
export function writeMaterial(shader: string, textures: Readonly<Record<string, string>>): Uint8Array {
  const writer = new ByteWriter();
  const text = (value: string): ByteWriter => writer.u16(value.length).chars(value);
  const parameter = (type: number, name: string): ByteWriter => writer.u32(type).u16(name.length).chars(name);
  writer.chars('LTMI').u32(1);
  text(shader).u32(3 + Object.keys(textures).length);
  parameter(Type.whole, 'SurfaceFlags').u32(0);
  parameter(Type.float, 'DefaultWidth').f32(100);
  parameter(Type.float, 'DefaultHeight').f32(100);
  for (const [name, path] of Object.entries(textures)) {
    parameter(Type.text, name);
    text(path);
  }
  return writer.toBytes();
}
