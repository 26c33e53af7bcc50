import { FormatError } from '../../../bytes/format-error.js';
import { withoutExtension } from '../../../names.js';
import type { Resources } from '../../resources.js';
import { listField, numberField, textField, type GffStruct } from '../formats/gff.js';
import { toResref } from '../formats/resource-types.js';
import { readTileset } from '../formats/tileset.js';
import type { Library } from '../library.js';
import { needEnvironment, needFile, needTexture, noteFile, noteTexture } from './naming.js';
import { ROLE } from './roles.js';

export function followTileset({ resources }: Library, name: string): void {
  const set = resources.load(name, readTileset)?.values ?? new Map<string, string>();
  needEnvironment(resources, set.get('general.envmap'));
  if (set.get('grass.grass') === '1') needTexture(resources, 'grass', set.get('grass.grasstexturename'));
  for (const [key, value] of set) {
    const tile = /^tile(\d+)\.model$/.exec(key)?.[1];
    if (tile !== undefined) followTile(resources, set, Number(tile));
    // Type 0 is any generic door.
    else if (/^tile\d+door\d+\.type$/.test(key) && /^[1-9]\d*$/.test(value)) {
      resources.wantedAs(ROLE.tileDoor).useRow('doortypes', Number(value));
    }
  }
  noteFile(resources, ROLE.edges, `${withoutExtension(name)}_edge`, '2da');
  noteFile(resources, 'toolset palette', `${withoutExtension(name)}palstd`, 'itp');
}

/** Of its tileset, an area needs only the tiles that it is made of. */
export function followTiles(resources: Resources, name: string, area: GffStruct): void {
  const tileset = textField(area, 'Tileset');
  needFile(resources, ROLE.tileset, tileset, 'set');
  const resource = `${toResref(tileset ?? '')}.set`;
  const set = resources.wantedAs(ROLE.tileset).load(resource, readTileset)?.values;
  if (!set) return;
  const tiles = new Set(listField(area, 'Tile_List')?.flatMap((tile) => numberField(tile, 'Tile_ID') ?? []));
  for (const tile of tiles) followTile(resources, set, tile);
  const unknown = [...tiles].find((tile) => !set.has(`tile${tile}.model`));
  if (unknown !== undefined)
    throw new FormatError(
      name,
      `it places tile ${unknown}, which ${resource} does not have. Mount the version of the tileset that the area was made with`,
    );
}

function followTile(resources: Resources, set: ReadonlyMap<string, string>, tile: number): void {
  needFile(resources, ROLE.tile, set.get(`tile${tile}.model`), 'mdl');
  noteTexture(resources, ROLE.minimap, set.get(`tile${tile}.imagemap2d`));
}
