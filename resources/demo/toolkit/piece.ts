import { add, scale, type Vec3 } from './maths.js';
import { euler, rotate } from './rotation.js';
import type { Shape } from './shapes.js';

/** What a painter knows of the texel that it is asked for. */
export interface Spot {
  readonly u: number;
  readonly v: number;
  /** u and v in metres, roughly, so that a pattern has one size on every piece. */
  readonly s: number;
  readonly t: number;
  /** The greatest s and t. */
  readonly size: readonly [number, number];
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly normal: Vec3;
}

export type Painter<Paint> = (spot: Spot) => Paint;

export type Weights = readonly (readonly [bone: string, weight: number])[];

/** A chain of bones to bend along, or the weights at each point. */
export type Binding = readonly string[] | ((point: Vec3) => Weights);

export interface PieceOptions<Paint> {
  /** Paints the inside too. The game culls back faces, so a thin sheet needs this. */
  readonly lining?: Painter<Paint>;
  /** Texels per metre, relative to the other pieces. */
  readonly detail?: number;
  /** Adds a copy on the left, which shares the texels and follows the left-hand bones. */
  readonly paired?: boolean;
  /** Swings as its model moves: fixed where v is small, and freest where it is 1. */
  readonly dangly?: boolean;
  /** Needed in a skinned model. */
  readonly bones?: Binding;
}

export interface Piece<Paint> extends PieceOptions<Paint> {
  readonly shape: Shape;
  readonly paint: Painter<Paint>;
  readonly transform?: (point: Vec3) => Vec3;
}

export function piece<Paint>(shape: Shape, paint: Painter<Paint>, options: PieceOptions<Paint> = {}): Piece<Paint> {
  return { shape, paint, ...options };
}

/** Gives pieces the options that they do not set themselves. */
export function group<Paint>(options: PieceOptions<Paint>, pieces: readonly Piece<Paint>[]): Piece<Paint>[] {
  return pieces.map((member) => ({ ...options, ...member }));
}

/** Moves finished pieces. Their painters still see the coordinates in which they were modelled. */
export function transformed<Paint>(pieces: readonly Piece<Paint>[], change: (point: Vec3) => Vec3): Piece<Paint>[] {
  return pieces.map((member) => ({ ...member, transform: (point) => change(member.transform?.(point) ?? point) }));
}

/** Turns finished pieces about the origin, then moves them. */
export function moved<Paint>(
  pieces: readonly Piece<Paint>[],
  position: Vec3,
  pitch = 0,
  roll = 0,
  yaw = 0,
): Piece<Paint>[] {
  const rotation = euler(pitch, roll, yaw);
  return transformed(pieces, (point) => add(position, rotate(rotation, point)));
}

export function resized<Paint>(pieces: readonly Piece<Paint>[], factor: number): Piece<Paint>[] {
  return transformed(pieces, (point) => scale(point, factor));
}
