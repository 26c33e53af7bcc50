import type { TextEncoding } from '../../../bytes/code-pages.js';
import { FormatError } from '../../../bytes/format-error.js';
import type { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { baseName, extensionOf, parentOf, withoutExtension } from '../../../names.js';
import { folderOfLayer, layerInFolder } from '../../derived-layers.js';
import { findPath, isFolder } from '../../disk.js';
import type { NamedPath } from '../../game.js';
import { folderLayer, namesIn, type Layer, type LayerHost } from '../../layer.js';
import { toRecoveredWarning } from '../../source-diagnostics.js';
import { treeLayer } from '../../tree.js';
import { CAMPAIGN_EXTENSION, isModel, MAP_EXTENSIONS } from '../paths.js';
import { ART_FOLDERS } from './casc-layers.js';
import { CLASSIC_ARCHIVES } from './find.js';
import { layerAround } from './loose.js';
import { mpqLayer, type MpqLayer } from './mpq-layer.js';
import { isArchive, isFolderMap, isModuleName } from './recognise.js';

/** Opens the layers of one mount. Lists have the lowest first. */
export class Order {
  readonly warnings: Diagnostic[] = [];
  /** The maps inside each campaign that was opened. */
  private readonly chapters = new Map<Layer, { name: string; layer: Layer }[]>();

  constructor(
    private readonly host: LayerHost,
    private readonly encoding: TextEncoding,
  ) {}

  /** What the user named directly, so a failure is thrown. Without a `kind`, its name decides. */
  open(path: string, kind?: string): Layer {
    const { disk } = this.host;
    const isCampaign = extensionOf(path) === CAMPAIGN_EXTENSION;
    const asModule = isCampaign ? 'campaign' : 'map';
    if (isFolder(disk, path)) return treeLayer(disk, path, kind ?? (isFolderMap(disk, path) ? asModule : 'folder'));
    const name = baseName(path);
    if (!isArchive(disk, path)) {
      if (kind === undefined) throw new FormatError(name, 'it is not a map, a campaign or an archive');
      // A model would be bare without its textures.
      const layer = isModel(path)
        ? layerAround(disk, path, kind, this.encoding)
        : folderLayer(disk, parentOf(path), kind, name, [name]);
      return { ...layer, path };
    }
    const layer = mpqLayer(this.host, path, kind ?? (isModuleName(path) ? asModule : 'archive'), this.encoding);
    if (isCampaign) this.chapters.set(layer, this.mapsIn(layer));
    return layer;
  }

  /** Their paths are their names in the campaign. */
  get campaignMaps(): NamedPath[] {
    return [...this.chapters.values()].flat().map(({ name }) => ({ name: withoutExtension(name), path: name }));
  }

  campaignMap(name: string): Layer | undefined {
    return [...this.chapters.values()].flat().find((chapter) => chapter.name === name)?.layer;
  }

  /** A layer and those that come with it: its art for the variant, and a campaign's maps, each in a folder of its name. */
  expand(layer: Layer, variant: string, chosenMap?: Layer): Layer[] {
    const art = ART_FOLDERS[variant]!.map((folder) => ({
      ...folderOfLayer(layer, namesIn(layer), folder),
      label: `${layer.label}/${folder.slice(0, -1)}`,
    }));
    const maps = this.chapters.get(layer) ?? [];
    return [
      ...maps.flatMap((map) => (map.layer === chosenMap ? [] : layerInFolder(map.layer, `${map.name}/`))),
      layer,
      ...art.filter(({ count }) => count > 0),
      ...maps.flatMap((map) => (map.layer === chosenMap ? this.expand(map.layer, variant) : [])),
    ];
  }

  /** A tileset's art is an archive inside the game's, of which the highest copy counts. */
  classic(root: string, tileset: string | undefined): Layer[] {
    const { host } = this;
    const archives = CLASSIC_ARCHIVES.flatMap((name) => {
      const path = findPath(host.disk, root, name);
      return path ? this.attempt(() => mpqLayer(host, path, 'game', this.encoding)) : [];
    });
    if (!tileset) return archives;
    const name = `${tileset}.mpq`;
    const holder = archives.findLast((archive) => namesIn(archive).includes(name));
    const art = holder ? this.attempt(() => holder.nested(namesIn(holder).indexOf(name), name, 'tileset')) : [];
    return [...archives, ...art];
  }

  private mapsIn(campaign: MpqLayer): { name: string; layer: Layer }[] {
    return namesIn(campaign).flatMap((name, entry) => {
      if (!MAP_EXTENSIONS.includes(extensionOf(name))) return [];
      return this.attempt(() => ({ name, layer: campaign.nested(entry, name, 'map') }));
    });
  }

  private attempt<Result>(open: () => Result): Result[] {
    try {
      return [open()];
    } catch (error) {
      this.warnings.push(toRecoveredWarning(error, 'It was left out'));
      return [];
    }
  }
}
