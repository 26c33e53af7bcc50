/** Every channel between the page and the main process. */
export const CHANNELS = {
  call: 'menagerie:call',
  callByParts: 'menagerie:call-by-parts',
  part: 'menagerie:part',
  event: 'menagerie:event',
  order: 'menagerie:order',
  takeOrders: 'menagerie:take-orders',
  enableCommands: 'menagerie:enable-commands',
  dropped: 'menagerie:dropped',
  pickPath: 'menagerie:pick-path',
  showInFolder: 'menagerie:show-in-folder',
} as const;

/** The command line hands its source to the desktop app in this variable, as JSON. */
export const SOURCE_VARIABLE = 'MENAGERIE_SOURCE';

/** Given the address of a darkroom's page in this variable, the desktop app opens that unseen, and no window. */
export const DARKROOM_VARIABLE = 'MENAGERIE_DARKROOM';
