import { useState, type ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { savePreferences, usePreferences } from '../state/preferences.js';

interface Props {
  /** The name that the side's width is remembered under. */
  readonly id: string;
  readonly side: 'left' | 'right';
  readonly firstWidth?: number;
  readonly aside: ReactNode;
  /** The side panel takes the whole width, keeping its state. The main area is not drawn meanwhile. */
  readonly isCovered?: boolean;
  readonly children: ReactNode;
}

/** A main area with a side panel whose width the user sets. */
export function Columns({ id, side, firstWidth = 336, aside, isCovered, children }: Props): ReactNode {
  const panelWidths = usePreferences((state) => state.panelWidths);
  const [width] = useState(panelWidths?.[id] ?? firstWidth);
  const save = (element: HTMLElement | null): void => {
    if (element) savePreferences({ panelWidths: { ...panelWidths, [id]: Math.round(element.offsetWidth) } });
  };
  const panel = (
    <Panel
      id={`${id}-side`}
      className={isCovered ? 'covering' : undefined}
      defaultSize={width}
      minSize={side === 'left' ? 280 : 250}
      maxSize={640}
      groupResizeBehavior="preserve-pixel-size"
    >
      {aside}
    </Panel>
  );
  const separator = <Separator className="separator" disabled={isCovered} aria-label={`Resize the ${id}`} />;
  return (
    <Group
      className="columns"
      onLayoutChanged={(_, { isUserInteraction }) => isUserInteraction && save(document.querySelector(`#${id}-side`))}
    >
      {side === 'left' && panel}
      {side === 'left' && separator}
      <Panel id={`${id}-main`} minSize={side === 'left' ? 640 : 360}>
        {!isCovered && children}
      </Panel>
      {side === 'right' && separator}
      {side === 'right' && panel}
    </Group>
  );
}
