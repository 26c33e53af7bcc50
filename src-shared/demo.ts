/** The word that stands for the demo installation wherever a source is asked for. */
export const DEMO = 'demo';

/** How the window opens it, and what it shows first. */
export const DEMO_REQUEST = { source: DEMO, module: 'showcase' };
export const DEMO_SUBJECT = 'knight.utc';
