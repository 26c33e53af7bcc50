import type { Copy } from '../../games/resources.js';
import { parentOf } from '../../names.js';

export interface LabelledPath {
  readonly label: string;
  readonly path?: string;
}

/** The two labels. Where they are equal and the paths are not, the shortest ends of the paths that differ instead. */
export function getDistinctLabels(from: LabelledPath, to: LabelledPath): [from: string, to: string] {
  if (from.label !== to.label || from.path === undefined || to.path === undefined || from.path === to.path)
    return [from.label, to.label];
  const [fromSegments, toSegments] = [from.path.split(/[\\/]/), to.path.split(/[\\/]/)];
  let segmentCount = 1;
  while (segmentCount < fromSegments.length && fromSegments.at(-segmentCount) === toSegments.at(-segmentCount))
    segmentCount++;
  return [fromSegments.slice(-segmentCount).join('/'), toSegments.slice(-segmentCount).join('/')];
}

/** Each copy's layer. Where a directory holds several, the end of the path that tells one from the next instead. */
export function getCopyLabels(copies: readonly Copy[]): string[] {
  const toLabelledPath = ({ layer, file }: Copy): LabelledPath => ({ label: layer, path: parentOf(file) });
  return copies.map((copy) => {
    const other = copies.find((each) => each !== copy && each.layer === copy.layer && each.storage === 'folder');
    return other ? getDistinctLabels(toLabelledPath(copy), toLabelledPath(other))[0] : copy.layer;
  });
}
