import { FormatError, messageOf } from '../../../bytes/format-error.js';
import type { RangedFile } from '../../../bytes/ranged-file.js';
import type { DiagnosticCode } from '../../../diagnostics/codes.js';
import { createWarning, type Diagnostic } from '../../../diagnostics/diagnostic.js';
import { baseName, counted, parentOf } from '../../../names.js';
import { findPath, rangedFile } from '../../disk.js';
import type { EntryPlace, EntryTable, Layer, LayerHost } from '../../layer.js';
import { resolveWritten } from '../../network-paths.js';
import { toRecoveredWarning, withLayer } from '../../source-diagnostics.js';
import { createTruncationWarning, describeLostEntry, findTruncation } from '../../truncated-layer.js';
import { keyEntry, readBifTable, readKeyTable } from '../formats/key.js';
import { typeOfExtension } from '../formats/resource-types.js';
import { getEntryEnd, readEntry, sizeOfEntry } from '../formats/stored-entry.js';

const ART_TYPES = new Set(['mdl', 'tga', 'dds', 'plt'].map(typeOfExtension));
const SERVER_INSTALL = 'This is a server install: its models and textures are stored empty';

type Bif = { readonly path: string } & (
  { readonly file: RangedFile; readonly table: EntryTable } | { problem: string; code?: DiagnosticCode }
);

/** A KEY with its BIFs, which are opened only when something in them is wanted. */
export function keyLayer(host: LayerHost, path: string, root: string): Layer {
  const { disk } = host;
  const label = baseName(path);
  const table = host.table(path, () => readKeyTable(disk.read(path), label));
  // A language's BIFs lie beside its key, whatever folder the key names.
  const bifPaths = table.files.map(
    (name) => findPath(disk, parentOf(path), baseName(name)) ?? findPath(disk, root, name),
  );
  const bifs: Bif[] = [];

  function openBif(index: number): Bif {
    const name = table.files[index] ?? `BIF number ${index}`;
    const found = bifPaths[index];
    if (!found)
      return { path: resolveWritten(disk, root, name) ?? path, problem: `${name} is missing`, code: 'missing-bif' };
    try {
      const file = rangedFile(disk, found, name);
      return { path: found, file, table: host.table(found, () => readBifTable(file)) };
    } catch (error) {
      return { path: found, problem: messageOf(error), code: 'unreadable-bif' };
    }
  }

  function follow(entry: number): { bif: Bif; slot: number } {
    const { bif: index, slot } = keyEntry(table, entry);
    const bif = (bifs[index] ??= openBif(index));
    if ('problem' in bif || slot < bif.table.count) return { bif, slot };
    const problem = `${String(bif.file.name)} has ${counted(bif.table.count, 'entry', 'entries')}, and the key asks for slot ${slot}`;
    return { bif: { path: bif.path, problem }, slot };
  }

  /** Whether there is art in the BIFs that can be read, and all of it is empty. */
  function isServerInstall(): boolean {
    let hasArt = false;
    for (let entry = 0; entry < table.count; entry++) {
      if (!ART_TYPES.has(keyEntry(table, entry).type)) continue;
      const { bif, slot } = follow(entry);
      if ('problem' in bif) continue;
      if (sizeOfEntry(bif.table, slot) > 0) return false;
      hasArt = true;
    }
    return hasArt;
  }

  /** Reads the table of every BIF, so its result is cached. */
  function findCorruptBifs(): EntryTable {
    const warnings = bifPaths.flatMap((bifPath, index): Diagnostic | [] => {
      if (!bifPath) return [];
      const name = table.files[index]!;
      const file = rangedFile(disk, bifPath, name);
      try {
        const bifTable = readBifTable(file);
        const truncation = findTruncation(bifTable.count, file.size, (slot) => getEntryEnd(bifTable, slot));
        return truncation ? createTruncationWarning(label, truncation, name) : [];
      } catch (error) {
        return { ...toRecoveredWarning(error, 'None of its entries can be read'), code: 'unreadable-bif' };
      }
    });
    return { names: new Uint8Array(), count: 0, fields: new Uint32Array(), files: [], warnings };
  }

  const isServer = isServerInstall();
  const corruptBifs = host.table(path, findCorruptBifs, {
    part: 'corrupt BIFs',
    alsoFrom: bifPaths.flatMap((each) => each ?? []),
  });
  const missing = table.files.filter((_, index) => !bifPaths[index]);
  return {
    label,
    kind: 'key',
    path,
    storage: 'archive',
    names: table.names,
    count: table.count,
    warnings: withLayer(
      [
        ...(isServer ? [createServerInstallWarning()] : []),
        ...(missing.length > 0 ? [createMissingBifWarning(missing)] : []),
        ...corruptBifs.warnings,
        ...table.warnings,
      ],
      label,
    ),
    locate(entry): EntryPlace {
      const { bif, slot } = follow(entry);
      if ('problem' in bif) return { file: bif.path, size: 0, unavailable: bif.problem, unavailableCode: bif.code };
      if (getEntryEnd(bif.table, slot) > bif.file.size) {
        return {
          file: bif.path,
          size: 0,
          unavailable: describeLostEntry(String(bif.file.name)),
          unavailableCode: 'truncated-layer',
        };
      }
      const isStub = isServer && ART_TYPES.has(keyEntry(table, entry).type);
      const location = { file: bif.path, size: sizeOfEntry(bif.table, slot) };
      return isStub ? { ...location, unavailable: SERVER_INSTALL, unavailableCode: 'server-install' } : location;
    },
    read(entry, source) {
      const { bif, slot } = follow(entry);
      if ('problem' in bif) throw new FormatError(source, bif.problem);
      if (getEntryEnd(bif.table, slot) > bif.file.size) {
        throw new FormatError(source, describeLostEntry(String(bif.file.name)), { code: 'truncated-file' });
      }
      try {
        return readEntry({ ...bif.file, name: source }, bif.table, slot);
      } catch (error) {
        if (!(error instanceof FormatError)) throw error;
        // The offset is in the BIF, while `source` names the KEY.
        const { code, message, location, data } = error.diagnostic;
        throw new FormatError(source, message, { code, data, location: { ...location, path: String(bif.file.name) } });
      }
    },
  };
}

function createServerInstallWarning(): Diagnostic {
  const advice = "Tables and blueprints can be read. For previews, open a player's installation";
  return createWarning('server-install', `${SERVER_INSTALL}, so there is nothing to preview. ${advice}`);
}

function createMissingBifWarning(names: readonly string[]): Diagnostic {
  const message = `missing ${counted(names.length, 'BIF')}: ${names.join(', ')}. Verify or reinstall the game`;
  return createWarning('missing-bif', message, { data: { names } });
}
