import type { ReactNode } from 'react';
import type { Named } from '../../../src-shared/api/uses.js';
import { ClippedName } from '../../ui/clipped.js';
import { openAtRow } from '../../viewers/table-state.js';

/** A row is named `TABLE:NUMBER`. */
const ROW_NAME = /:(\d+)$/;

/** Opens a resource or a subject. A row that is no subject opens its table at that row. */
export function ResourceLink({ name, opens, text = name }: Named & { readonly text?: string }): ReactNode {
  const rowText = opens === name ? undefined : ROW_NAME.exec(name)?.[1];
  const row = rowText === undefined ? undefined : Number(rowText);
  return (
    <button
      type="button"
      className="link"
      title={row === undefined ? `Open ${opens}` : `Open ${opens} at row ${row}`}
      onClick={() => openAtRow({ name: opens }, row)}
    >
      <ClippedName>{text}</ClippedName>
    </button>
  );
}
