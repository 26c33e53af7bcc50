import { createNote, type Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Model } from './formats/model.js';

// What was built from descriptions alone says so wherever it is used.

export const UNTESTED_FORMAT = 'untested-format';

export const UNTESTED_ARCHIVE_NOTE = createNote(
  UNTESTED_FORMAT,
  'No real Arch00 archive was available, so archives are read by their description alone',
);

export function describeUntestedReader({ form, layout, version, isBigEndian }: Model): Diagnostic[] {
  if (form === 'LTA' || (layout === 'district187' && version === 33 && !isBigEndian)) return [];
  const kind = isBigEndian ? 'console' : version === 34 ? 'Condemned' : 'F.E.A.R.';
  const message =
    form === 'Model00a'
      ? 'No real Model00a was available, so it is read by its description alone'
      : `No real ${kind} file was available: this reader has been tried on District 187's models only`;
  return [createNote(UNTESTED_FORMAT, message)];
}

export function describeUntestedPacker(form: string): Diagnostic {
  return createNote(
    UNTESTED_FORMAT,
    `The SDK's packer has not been tried on this ${form} file. No real Model00a, and no file of F.E.A.R. or Condemned, was available`,
  );
}
