import type { LayerHost } from '../../src-shared/games/layer.js';
import type { NodeDisk } from '../catalog/node-disk.js';
import type { TableCache } from '../catalog/table-cache.js';

export function createLayerHost(disk: NodeDisk, tables: TableCache): LayerHost {
  return {
    disk,
    table(archive, read, { part, alsoFrom = [] } = {}) {
      const stamp = [disk.stamp(archive), ...alsoFrom.map((file) => `${file} ${disk.stamp(file)}`)].join('\n');
      return tables.get(part === undefined ? archive : `${archive}\n${part}`, stamp, read);
    },
  };
}
