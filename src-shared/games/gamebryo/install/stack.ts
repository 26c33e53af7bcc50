import type { CodePage } from '../../../bytes/code-pages.js';
import type { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { baseName, extensionOf, parentOf, UniqueNames } from '../../../names.js';
import { selectEntries } from '../../derived-layers.js';
import type { Disk } from '../../disk.js';
import { namesIn, type Layer, type LayerHost, type LayerPlan } from '../../layer.js';
import { withLayer } from '../../source-diagnostics.js';
import { treeLayer } from '../../tree.js';
import { archiveLayer } from './archive-layer.js';

/** The places in a load order. */
export const Kind = {
  game: 'game archive',
  listed: 'listed archive',
  plugin: 'plugin archive',
  archive: 'archive',
  loose: 'loose files',
  mod: 'mod',
  overwrite: 'overwrite',
  data: 'data folder',
  dataLocal: 'data-local',
  added: 'added',
} as const;

/** A folder that holds what a game's Data folder would. */
export interface DataFolder {
  readonly path: string;
  readonly kind: string;
  /** Without one, it goes by its name, and its archives by theirs alone. */
  readonly label?: string;
}

/** A file directly in a data folder. */
export interface TopFile {
  readonly name: string;
  readonly path: string;
  readonly folder: DataFolder;
}

export const isArchiveName = (name: string): boolean => /^(bsa|ba2)$/.test(extensionOf(name));
export const isPluginName = (name: string): boolean => /^es[mpl]$/.test(extensionOf(name));

/** Archives are layers of their own. The rest is what Mod Organizer keeps from the game. */
const NOT_LOOSE = /^([^/]*\.(bsa|ba2)|meta\.ini)$|\.mohidden(\/|$)/;

/** The archives and plugins that the game sees when these folders lie on each other, by name in lower case. */
export function topFiles(disk: Disk, folders: readonly DataFolder[]): Map<string, TopFile> {
  const files = new Map<string, TopFile>();
  for (const folder of folders) {
    for (const { name, isFolder } of disk.list(folder.path)) {
      if (isFolder || name.startsWith('.')) continue;
      files.delete(name.toLowerCase());
      files.set(name.toLowerCase(), { name, path: disk.resolve(folder.path, name), folder });
    }
  }
  return files;
}

/** A load order in the making, from the bottom up. */
export class Stack {
  readonly plans: LayerPlan[] = [];
  readonly notes: string[] = [];
  readonly warnings: Diagnostic[] = [];
  private readonly labels = new UniqueNames();

  /** @param codePage Of the games' own files: archives, INI files and plugin lists. */
  constructor(
    readonly host: LayerHost,
    readonly codePage: CodePage = 1252,
  ) {}

  get disk(): Disk {
    return this.host.disk;
  }

  add(wanted: string, path: string, open: (label: string) => Layer): void {
    const label = this.labels.claim(this.labels.has(wanted) ? `${baseName(parentOf(path))}/${wanted}` : wanted);
    let layer: Layer | undefined;
    this.plans.push({ label, open: () => (layer ??= open(label)) });
  }

  addArchive({ name, path, folder }: TopFile, kind: string): void {
    this.add(folder.label ? `${folder.label}/${name}` : name, path, (label) =>
      archiveLayer(this.host, path, kind, label, this.codePage),
    );
  }

  addLoose({ path, kind, label: wanted = baseName(path) }: DataFolder): void {
    this.add(wanted, path, (label) => {
      const tree = treeLayer(this.disk, path, kind);
      const names = namesIn(tree);
      const entries = names.flatMap((name, entry) => (NOT_LOOSE.test(name) ? [] : entry));
      const kept = entries.map((entry) => names[entry]!);
      return { ...selectEntries(tree, entries, kept), label, warnings: withLayer(tree.warnings, label) };
    });
  }
}
