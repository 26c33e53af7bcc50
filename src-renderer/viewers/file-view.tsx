import type { ReactNode } from 'react';
import type { Content } from '../../src-shared/games/content.js';
import type { Copy } from '../../src-shared/games/resources.js';
import type { Target } from '../../src-shared/requests.js';
import { useOptions } from '../state/navigation.js';
import { useRequest } from '../state/use-request.js';
import { Relations } from '../toolkit/uses/relations.js';
import { Controls } from '../ui/controls.js';
import { formatSize } from '../ui/format.js';
import { Busy, Failure, Warnings } from '../ui/notice.js';
import { ExtractButton } from './extract-button.js';
import { Frame } from './frame.js';
import { HexViewer } from './hex-viewer.js';
import { ImageViewer } from './image-viewer.js';
import { SoundViewer } from './sound-viewer.js';
import { TableViewer } from './table-viewer.js';
import { TextViewer } from './text-viewer.js';
import { TreeViewer } from './tree-viewer.js';

interface Props {
  readonly target: Target;
  readonly copy: Copy;
  readonly showsBytes: boolean;
  readonly modes: ReactNode;
  readonly copies: ReactNode;
}

export function FileView({ target, copy, showsBytes, modes, copies }: Props): ReactNode {
  const { value: content, error, isLoading } = useRequest('view', { ...target, options: useOptions(target.name) });
  const actions = (
    <>
      {content !== null || showsBytes ? modes : undefined}
      <ExtractButton target={target} />
    </>
  );
  const controls = content?.kind === 'image' ? content.controls : [];
  const aside = (
    <div className="scroll padded">
      {copies}
      {content?.kind === 'image' && <Warnings items={content.warnings ?? []} />}
      {controls.length > 0 && <h3>Colours</h3>}
      <Controls target={target} controls={controls} />
      <Relations target={target} />
    </div>
  );
  const format = content && 'format' in content ? content.format : undefined;
  return (
    <Frame
      title={copy.name}
      subtitle={[copy.layer, formatSize(copy.size), format].filter(Boolean).join(' · ')}
      actions={actions}
      aside={aside}
      isAsideNarrow
    >
      <div className="viewer" aria-busy={isLoading}>
        {showsBytes || content === null ? (
          <HexViewer target={target} size={copy.size} />
        ) : error ? (
          <Failure
            title="This cannot be read"
            error={error}
            advice={copy.size > 0 ? 'Bytes shows it as it is stored.' : undefined}
          />
        ) : (
          content && <ContentViewer target={target} content={content} />
        )}
        <Busy when={isLoading}>Reading…</Busy>
      </div>
    </Frame>
  );
}

function ContentViewer({ target, content }: { target: Target; content: Content }): ReactNode {
  switch (content.kind) {
    case 'image':
      return <ImageViewer levels={content.levels} />;
    case 'table':
      return <TableViewer target={target} table={content} />;
    case 'tree':
      return <TreeViewer target={target} nodes={content.nodes} />;
    case 'sound':
      return <SoundViewer sound={content} />;
    default:
      return <TextViewer target={target} text={content.text} />;
  }
}
