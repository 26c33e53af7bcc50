import type { Mesh, Scene, Vec3 } from './scene.js';

/** A mesh that the game never draws. One for `shadow` only casts it. */
export interface Guide extends Pick<Mesh, 'node' | 'geometry' | 'skin'> {
  readonly role: 'hidden' | 'collision' | 'shadow';
  /** What it is made of, such as `stone`. It names the colour in a legend. */
  readonly label?: string;
  /** In place of its role's. */
  readonly colour?: Vec3;
  readonly edges?: readonly EdgeSet[];
}

/** Edges of a guide that are of one kind. */
export interface EdgeSet {
  /** What the kinds tell apart, such as `Welding angles`. */
  readonly title: string;
  readonly label: string;
  readonly colour: Vec3;
  /** Its place in a legend, the lowest first. */
  readonly rank: number;
  /** Pairs of the guide's vertices. */
  readonly indices: Uint32Array;
}

const ROLE_COLOURS: Record<Guide['role'], Vec3> = {
  hidden: [0.9, 0.35, 0.9],
  collision: [0.2, 0.85, 0.35],
  shadow: [0.5, 0.45, 1],
};

/** What a viewer can switch on and off. */
export const GUIDE_VIEWS = ['hidden', 'collision', 'edges', 'shadow'] as const;
export type GuideView = (typeof GUIDE_VIEWS)[number];

export function colourOf({ colour, role }: Guide): Vec3 {
  return colour ?? ROLE_COLOURS[role];
}

export function guidesIn({ guides }: Pick<Scene, 'guides'>, view: GuideView): Guide[] {
  return guides.filter(({ role, edges = [] }) => (view === 'edges' ? edges.length > 0 : role === view));
}

/** Whether its collision is all that there is to see, as in an invisible wall, so that a viewer draws that unasked. */
export function isOnlyCollision(scene: Scene): boolean {
  const { meshes, emitters, isSkeleton } = scene;
  return meshes.length + emitters.length === 0 && !isSkeleton && guidesIn(scene, 'collision').length > 0;
}

export function edgeSetsOf({ guides }: Pick<Scene, 'guides'>): EdgeSet[] {
  return guides.flatMap(({ edges = [] }) => edges);
}

export interface LegendEntry {
  readonly label: string;
  readonly colour: Vec3;
  /** Of triangles, or of edges. */
  readonly count: number;
}

/** Empty where the colours need no explaining. */
export function legendOf(scene: Pick<Scene, 'guides'>, view: GuideView): LegendEntry[] {
  const entries: LegendEntry[] =
    view === 'edges'
      ? edgeSetsOf(scene)
          .toSorted((a, b) => a.rank - b.rank)
          .map(({ label, colour, indices }) => ({ label, colour, count: indices.length / 2 }))
      : guidesIn(scene, view).flatMap((guide) =>
          guide.label ? { label: guide.label, colour: colourOf(guide), count: guide.geometry.indices.length / 3 } : [],
        );
  return Array.from(Map.groupBy(entries, ({ label }) => label).values(), (alike) => ({
    ...alike[0]!,
    count: alike.reduce((sum, { count }) => sum + count, 0),
  }));
}
