import fs from 'node:fs';
import path from 'node:path';
import type { Packed, PackRequest, Refused } from '../../../src-shared/api/convert.js';
import type { NeedsConfirmation } from '../../../src-shared/api/write-plan.js';
import { messageOf } from '../../../src-shared/bytes/format-error.js';
import { toDiagnostic } from '../../../src-shared/diagnostics/diagnostic-error.js';
import { loadGames } from '../../../src-shared/games/games.js';
import type { LooseFile, Packing, PackingPlan, Refusal } from '../../../src-shared/games/packing.js';
import { counted, extensionOf } from '../../../src-shared/names.js';
import { codeOf, fileError } from '../../catalog/system-errors.js';
import { resolveTyped } from '../../places.js';
import type { JobControl } from '../../workbench/batch.js';
import type { MountedLayer } from '../../write-plan/load-order-index.js';
import { writeOutputFile } from '../../write-plan/write-output.js';
import { findLooseFiles } from './loose-files.js';

const CHUNK_SIZE = 1 << 20;

interface PackContext {
  readonly gameId?: string;
  /** The load order of the source that is open, if one is. */
  readonly layers?: readonly MountedLayer[];
}

/** Throws unless the request makes sense, whatever the folder holds. */
export async function packingFor({ folder, file }: PackRequest, gameId?: string): Promise<Packing> {
  if (!fs.statSync(resolveTyped(folder), { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`${folder}: there is no such folder`);
  }
  const packings = (await loadGames()).flatMap(({ id, packing }) => (packing && (gameId ?? id) === id ? packing : []));
  const found = packings.find(({ kinds }) => kinds.some(({ extension }) => extension === extensionOf(file)));
  if (found) return found;
  const known = packings.flatMap(({ kinds }) => kinds.map(({ extension }) => `.${extension}`));
  if (known.length === 0) throw new Error(`${gameId}: archives cannot be written for this game`);
  throw new Error(`${file}: the extension says which kind of archive to write, and must be one of ${known.join(', ')}`);
}

export async function pack(
  request: PackRequest,
  control: JobControl = {},
  { gameId, layers }: PackContext = {},
): Promise<Packed | Refused | NeedsConfirmation> {
  const packing = await packingFor(request, gameId);
  const [root, file] = [resolveTyped(request.folder), resolveTyped(request.file)];
  const { files, skipped, refused: unreadable } = findLooseFiles(root, file);
  const refused = [...unreadable, ...packing.refusals(files), ...findContentRefusals(packing, root, files)];
  if (refused.length > 0) {
    const count = new Set(refused.map((refusal) => refusal.path)).size;
    return { error: `Nothing was packed: ${counted(count, 'file')} in ${root} cannot be packed`, refused };
  }
  if (files.length === 0) return { error: `Nothing was packed: ${root} holds no files` };

  const plan = packing.plan(extensionOf(file), files);
  const size = plan.pieces.reduce((sum, piece) => sum + (piece instanceof Uint8Array ? piece.length : piece.size), 0);
  if (size > packing.largest) {
    const sizes = `${counted(size, 'byte')}, and the game reads at most ${counted(packing.largest, 'byte')}`;
    return { error: `Nothing was packed: ${file} would be ${sizes}. Split the files between two archives` };
  }

  try {
    const inputs = files.map((loose) => path.join(root, loose.path));
    const written = await writeOutputFile(file, bytesOf(root, plan, control), {
      onConflict: request.onConflict,
      inputs,
      layers,
    });
    if ('confirmation' in written) return written;
    const packed = plan.pieces.flatMap((piece) => (piece instanceof Uint8Array ? [] : piece.path));
    return { file: written.file, size, files: packed, skipped, warnings: [...plan.warnings, ...written.warnings] };
  } catch (error) {
    if (toDiagnostic(error).code === 'output-exists') return { error: messageOf(error), exists: true };
    if (control.signal?.aborted) return { error: 'Cancelled, so nothing was packed' };
    throw error;
  }
}

function findContentRefusals(packing: Packing, root: string, files: readonly LooseFile[]): Refusal[] {
  return files.flatMap((file) => {
    const problem = packing.findContentProblem(file, () => fs.readFileSync(path.join(root, file.path)));
    return problem === undefined ? [] : { path: file.path, problem };
  });
}

/** Each chunk is good only until the next is asked for. */
async function* bytesOf(root: string, { pieces }: PackingPlan, control: JobControl): AsyncGenerator<Uint8Array> {
  const buffer = new Uint8Array(CHUNK_SIZE);
  for (const [done, piece] of pieces.entries()) {
    if (piece instanceof Uint8Array) {
      yield piece;
      continue;
    }
    control.onProgress?.({ label: `Packing ${piece.path}`, done, total: pieces.length });
    for await (const chunk of chunksOf(root, piece, buffer)) {
      control.signal?.throwIfAborted();
      yield chunk;
    }
  }
}

async function* chunksOf(root: string, loose: LooseFile, buffer: Uint8Array): AsyncGenerator<Uint8Array> {
  const file = path.join(root, loose.path);
  let size = 0;
  let handle: fs.promises.FileHandle | undefined;
  try {
    handle = await fs.promises.open(file);
    for (let count; size <= loose.size && (count = (await handle.read(buffer)).bytesRead) > 0; size += count) {
      yield buffer.subarray(0, count);
    }
  } catch (error) {
    throw codeOf(error) ? fileError(file, error) : error;
  } finally {
    await handle?.close();
  }
  // The archive's table is written already, and would no longer be true.
  if (size !== loose.size) throw new Error(`${file} changed while it was being packed. Try again`);
}
