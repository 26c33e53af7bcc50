/** The roles that limit how far a use reaches. */
export const ROLE = {
  supermodel: 'supermodel',
  tileset: 'tileset',
  tile: 'tile',
  minimap: 'minimap',
  tileDoor: 'door of a tile',
  /** The table of the tiles that a tileset draws around an area. */
  edges: 'table of edge tiles',
  /** The blueprint that a placed object was copied from. The copy may since have been changed. */
  template: 'template',
  /** Named by a mesh that is not drawn, or that the game gives another texture. */
  undrawn: 'undrawn texture',
  /** A table's cell that is the name of a resource. */
  mention: 'mention',
  /** An item's row of baseitems.2da, which shows as whichever models come first. */
  kind: 'kind of item',
  /** One body's model for a piece of armour or a cloak. */
  fitting: 'part for one body',
} as const;

const PER_TILE: ReadonlySet<string> = new Set([ROLE.tile, ROLE.minimap, ROLE.tileDoor]);

/** A table is used for a row or two, which are recorded apart. */
const NOT_LOOKED_INTO: ReadonlySet<string> = new Set([ROLE.template, ROLE.undrawn, ROLE.mention, ROLE.kind, 'table']);

export function isLookedInto(role: string): boolean {
  return !NOT_LOOKED_INTO.has(role);
}

export function passesOn(outer: string, inner: string): boolean {
  // Only a supermodel's animations are taken, not its meshes.
  if (outer === ROLE.supermodel) return inner === ROLE.supermodel;
  if (outer === ROLE.edges) return true;
  // An area names the tiles that it takes.
  if (outer === ROLE.tileset) return !PER_TILE.has(inner);
  return inner !== ROLE.undrawn && inner !== ROLE.mention && inner !== ROLE.fitting;
}
