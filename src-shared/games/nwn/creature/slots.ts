/** The body slots in the order of capart.2da, with the blueprint field that each has. The table names the rest. */
export const SLOT_FIELDS = [
  { field: 'RFoot', label: 'Right foot' },
  { field: 'LFoot', label: 'Left foot' },
  { field: 'RShin', label: 'Right shin' },
  { field: 'LShin', label: 'Left shin' },
  { field: 'LThigh', label: 'Left thigh' },
  { field: 'RThigh', label: 'Right thigh' },
  { field: 'Pelvis', label: 'Pelvis' },
  { field: 'Torso', label: 'Chest' },
  { field: 'Belt', label: 'Belt' },
  { field: 'Neck', label: 'Neck' },
  { field: 'RFArm', label: 'Right forearm' },
  { field: 'LFArm', label: 'Left forearm' },
  { field: 'RBicep', label: 'Right upper arm' },
  { field: 'LBicep', label: 'Left upper arm' },
  { field: 'RShoul', label: 'Right shoulder' },
  { field: 'LShoul', label: 'Left shoulder' },
  { field: 'RHand', label: 'Right hand' },
  { field: 'LHand', label: 'Left hand' },
] as const;

export type SlotField = (typeof SLOT_FIELDS)[number]['field'];

/** The row of capart.2da after the body slots. */
export const ROBE_ROW = SLOT_FIELDS.length;

/** Empty on an ordinary body. */
export function isOptional(field: SlotField): boolean {
  return field === 'Belt' || field === 'RShoul' || field === 'LShoul';
}

/** The row of the same slot on the other side, if it has one. */
export function twinRow(row: number): number | undefined {
  const { field } = SLOT_FIELDS[row]!;
  const other = { L: 'R', R: 'L' }[field.charAt(0)];
  return other === undefined ? undefined : SLOT_FIELDS.findIndex((each) => each.field === other + field.slice(1));
}

export function threeDigits(number: number): string {
  return String(number).padStart(3, '0');
}
