import { createWarning, type Diagnostic } from '../../../diagnostics/diagnostic.js';
import { baseName, parentOf, someOf } from '../../../names.js';
import { findPath, isFolder } from '../../disk.js';
import type { Layer, LayerHost, LayerPlan } from '../../layer.js';
import { createFlatLayer } from './content-layer.js';
import { erfLayer } from './erf-layer.js';
import type { Edition } from './find.js';
import type { Alias, Folders } from './folders.js';
import { keyLayer } from './key-layer.js';
import { findModuleInfo, type Module } from './modules.js';
import { unpackedLayer } from './unpacked.js';

/** Every list in this file has the lowest first. */
const KEYS: Record<Edition, string[]> = {
  enhanced: ['nwn_base', 'nwn_base_loc', 'nwn_retail', 'nwn_retail_loc'],
  original: ['chitin', 'patch', 'xp1', 'xp1patch', 'xp2', 'xp2patch', 'xp3', 'xp3patch'],
};
const GUI_PACKS = ['gui_32bit', 'xp1_gui', 'xp2_gui'];
const TEXTURE_PACKS = ['textures', 'tiles', 'xp1_tex', 'xp2_tex'];
const QUALITIES_BEST_FIRST = ['tpa', 'tpb', 'tpc'];

export function opened(layer: Layer): LayerPlan {
  return { label: layer.label, open: () => layer };
}

/** Lays out the engine's lookup order. Places that do not exist are left out. */
export class Order {
  readonly warnings: Diagnostic[] = [];
  readonly notes: string[] = [];

  constructor(
    private readonly host: LayerHost,
    private readonly folders: Folders,
    private readonly edition: Edition | undefined,
  ) {}

  /** The game's own files. */
  base(): LayerPlan[] {
    const { folders } = this;
    return [
      ...this.keys(),
      ...(this.edition === 'original' ? this.texturePacks() : []),
      ...this.loose('sounds', folders.inRoot('data/mus'), 'data/mus'),
      ...this.loose('sounds', folders.aliased('music'), 'music'),
      ...this.loose('sounds', folders.inRoot('data/amb'), 'data/amb'),
      ...this.loose('sounds', folders.aliased('ambient'), 'ambient'),
      ...this.loose('override', folders.inRoot('ovr'), 'ovr'),
      ...this.loose('override', folders.inLanguage('ovr'), 'language ovr'),
    ];
  }

  /** What the user, the module and the server put on top. */
  custom(module: Module | undefined, downloaded: Layer | undefined): LayerPlan[] {
    const { folders } = this;
    const hasDevelopment = this.edition !== 'original';
    return [
      ...folders
        .inWorkshop('override')
        .flatMap((path) => this.loose('override', path, `workshop ${baseName(parentOf(path))}`)),
      ...this.loose('override', folders.aliased('override'), 'override'),
      ...this.patchHaks(),
      ...(module ? [opened(module.layer), ...this.haksOf(module)] : []),
      ...(downloaded ? [opened(downloaded)] : []),
      ...(hasDevelopment ? this.loose('development', folders.inRoot('development'), 'game development') : []),
      ...(hasDevelopment ? this.loose('development', folders.aliased('development'), 'development') : []),
      ...this.loose('portraits', folders.inRoot('data/prt'), 'data/prt'),
      ...this.loose('portraits', folders.aliased('portraits'), 'portraits'),
    ];
  }

  private keys(): LayerPlan[] {
    const { host, folders, edition } = this;
    return (edition ? KEYS[edition] : []).flatMap((name) => {
      const file = `${name}.key`;
      const path =
        edition === 'original' ? folders.inRoot(file) : (folders.inLanguage(file) ?? folders.inRoot(`data/${file}`));
      return path ? [{ label: file, open: () => keyLayer(host, path, folders.root!) }] : [];
    });
  }

  private texturePacks(): LayerPlan[] {
    const find = (name: string): string | undefined => this.folders.inRoot(`texturepacks/${name}.erf`);
    const best = TEXTURE_PACKS.map((pack) =>
      QUALITIES_BEST_FIRST.map((quality) => find(`${pack}_${quality}`)).find(Boolean),
    );
    if (!best[0]) {
      const message = 'the texture pack is missing, so only low-resolution textures show. Verify or reinstall the game';
      this.warnings.push(createWarning('missing-texture-pack', message, { resource: 'texturepacks/textures_tpa.erf' }));
    }
    return [...GUI_PACKS.map(find), ...best].flatMap((path) => this.archive('texture pack', path));
  }

  /** The highest number wins: the opposite of a module's list. */
  private patchHaks(): LayerPlan[] {
    const { folders } = this;
    const ini = this.edition === 'original' ? 'nwnpatch.ini' : 'userpatch.ini';
    const names = [...folders.settings(ini)]
      .flatMap(([key, name]) =>
        name && /^patch\.patchfile\d+$/.test(key) ? [{ name, rank: Number(/\d+/.exec(key)) }] : [],
      )
      .toSorted((a, b) => a.rank - b.rank)
      .map(({ name }) => `${name}.hak`);
    const paths = names.map((name) => folders.findIn([folders.aliased('patch')], name));
    this.reportMissing(
      ini,
      'patch',
      names.filter((_, index) => !paths[index]),
    );
    return paths.flatMap((path) => this.archive('patch hak', path));
  }

  /** The first listed wins, but any HAK of the user's outranks those that came with the game. */
  private haksOf(module: Module): LayerPlan[] {
    const { folders } = this;
    const userPlaces = [folders.aliased('hak'), ...folders.inWorkshop('hak')];
    const nearby = (): (string | undefined)[] =>
      module.surroundings.flatMap((folder) => ['hak', 'haks', ''].map((name) => findPath(folders.disk, folder, name)));
    const haks = [...new Set(module.haks.map((name) => name.toLowerCase()))].map((stem) => {
      const name = `${stem}.hak`;
      // A repository's own HAKs are what is being worked on. For any other module, what the game would load comes first.
      const own =
        (module.isSource ? this.findHak(nearby(), stem) : undefined) ??
        folders.findIn(userPlaces, name) ??
        this.findHak(userPlaces, stem);
      const shipped = own ? undefined : folders.inRoot(`data/hk/${name}`);
      const beside = own || shipped ? undefined : this.findHak(nearby(), stem);
      return { name, shipped, beside, own: own ?? beside };
    });
    const besideNames = haks.flatMap(({ name, beside }) => (beside ? name : []));
    if (besideNames.length > 0 && this.edition) {
      this.notes.push(`Mounted from beside the module, where the game does not look: ${someOf(besideNames)}`);
    }
    this.reportMissing(
      module.layer.label,
      'hak',
      haks.flatMap(({ name, own, shipped }) => (own || shipped ? [] : [name])),
    );
    const highestFirst = [...haks.map(({ own }) => own), ...haks.map(({ shipped }) => shipped)];
    return highestFirst.toReversed().flatMap((path) => this.archive('hak', path));
  }

  /** Packed, or unpacked into a folder of its name. */
  private findHak(places: readonly (string | undefined)[], stem: string): string | undefined {
    const { disk } = this.folders;
    for (const place of places) {
      const packed = findPath(disk, place, `${stem}.hak`);
      if (packed) return packed;
      const folder = findPath(disk, place, stem);
      if (folder && isFolder(disk, folder) && !findModuleInfo(disk, folder)) return folder;
    }
    return undefined;
  }

  private reportMissing(listedBy: string, alias: Alias, names: readonly string[]): void {
    if (names.length === 0) return;
    const directory = this.folders.getExpectedDirectory(alias);
    const advice = directory === undefined ? 'Choose the user folder that has it' : `Copy it to ${directory}`;
    for (const hak of new Set(names)) {
      this.warnings.push(
        createWarning('missing-hak', `missing HAK, which ${listedBy} lists. ${advice}`, {
          resource: hak,
          data: { hak, listedBy, role: 'HAK', directory },
        }),
      );
    }
  }

  private archive(kind: string, path: string | undefined): LayerPlan[] {
    if (!path) return [];
    const { host } = this;
    const open = (): Layer =>
      isFolder(host.disk, path) ? unpackedLayer(host, path, kind) : erfLayer(host, path, kind);
    return [{ label: baseName(path), open }];
  }

  private loose(kind: string, path: string | undefined, label: string): LayerPlan[] {
    return path
      ? [{ label, open: () => createFlatLayer(this.host, path, { kind, label, reason: 'flat-directory' }) }]
      : [];
  }
}
