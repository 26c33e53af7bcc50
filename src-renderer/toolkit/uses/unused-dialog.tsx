import './uses.css';
import { CircleCheck, Info } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { create } from 'zustand';
import type { UnusedList } from '../../../src-shared/api/uses.js';
import { counted } from '../../../src-shared/names.js';
import { LayerFilter, useLayerPosition } from '../../browser/layer-filter.js';
import { Dialog } from '../../ui/dialog.js';
import { formatSize } from '../../ui/format.js';
import { Link } from '../../ui/link.js';
import { Empty, Failure } from '../../ui/notice.js';
import { placeRow, useVirtualRows } from '../../ui/virtual-rows.js';
import type { ToolProps } from '../tool.js';
import { SurveyPrompt, Unread, useSurveyed } from './survey.js';
import { useCloseOnNavigation } from './use-close-on-navigation.js';

const ROW_HEIGHT = 26;

/** Outlives the dialog, which closes each time that a candidate is looked at. */
const useChoices = create<{ layer?: string; order: string }>(() => ({ order: 'size' }));

export function UnusedDialog({ onClose }: ToolProps): ReactNode {
  const { layer: layerPath, order } = useChoices();
  const layer = useLayerPosition(layerPath);
  const { value, error, isLoading } = useSurveyed('unused', { layer });
  const files = useMemo(
    () => (order === 'size' ? value?.files.toSorted((a, b) => b.size - a.size) : value?.files),
    [value, order],
  );
  useCloseOnNavigation(onClose);
  const size = files?.reduce((sum, file) => sum + file.size, 0) ?? 0;
  const status = files && files.length > 0 && (
    <output className="hint unused-total">
      {counted(files.length, 'candidate')}, {formatSize(size)}
    </output>
  );
  return (
    <Dialog title="Files that nothing is seen to use" className="unused-dialog" status={status} onClose={onClose}>
      {error && <Failure title="They cannot be listed" error={error} />}
      {value === null && <SurveyPrompt action="Look for unused files" isAsked />}
      {value && files && (
        <>
          <p className="note">
            <Info aria-hidden />
            <span>
              {value.caution} <span className="hint">{value.passedOver}</span>
            </span>
          </p>
          <div className="row" aria-busy={isLoading}>
            <LayerFilter position={layer} onChange={(path) => useChoices.setState({ layer: path })} />
            <select
              aria-label="Order"
              value={order}
              onChange={({ target }) => useChoices.setState({ order: target.value })}
            >
              <option value="size">Largest first</option>
              <option value="name">By name</option>
            </select>
          </div>
          {files.length > 0 ? (
            <Candidates files={files} />
          ) : (
            <Empty icon={CircleCheck} title="There are no candidates here" />
          )}
          <Unread unread={value.unread} />
        </>
      )}
    </Dialog>
  );
}

function Candidates({ files }: Pick<UnusedList, 'files'>): ReactNode {
  const { scroller, items, spacer } = useVirtualRows(files.length, ROW_HEIGHT);
  return (
    <div ref={scroller} className="candidates">
      <ul style={spacer} aria-label="Candidates">
        {items.map((item) => {
          const { name, layer, size } = files[item.index]!;
          return (
            <li key={name} style={placeRow(item)}>
              <Link name={name} />
              <span className="detail clipped" title={layer}>
                {layer}
              </span>
              <span className="figure">{formatSize(size)}</span>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
