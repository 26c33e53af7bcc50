import { z } from 'zod';
import { CODE_PAGES } from './bytes/code-pages.js';
import { index, options, path, target } from './request-parts.js';
import { BACKDROPS, LIGHTINGS } from './staging.js';
import { LIKENESSES, STANDINGS } from './toolkit/explain/standings.js';

export * from './job-requests.js';
export { subject, target, type Subject, type Target } from './request-parts.js';

// What callers may ask of the workbench. The window's requests are checked against these before they run.

export const sourceRequest = z.object({
  /** A path, or the word `demo`. */
  source: path,
  user: path.optional(),
  module: path.optional(),
  /** The server whose content to mount. */
  server: path.optional(),
  added: z.array(path).optional(),
  game: z.string().optional(),
  codePage: z.literal(CODE_PAGES).optional(),
  variant: z.string().max(64).optional(),
});
export type SourceRequest = z.infer<typeof sourceRequest>;

export const listQuery = z.object({
  list: z.enum(['subjects', 'resources']),
  /** Words that must all occur, or a pattern. */
  text: z.string().max(256),
  /** An extension, or the id of one of the game's lists of subjects. */
  type: z.string().optional(),
  /** A layer's position in the session. A table's row belongs to the layer of the model that it names. */
  layer: index.optional(),
  /** For a layer's resources: how they fare, and how they compare with their rivals. */
  standing: z.enum(STANDINGS).optional(),
  likeness: z.enum(LIKENESSES).optional(),
  /** For resources: only those that can be assembled. */
  onlySubjects: z.boolean().optional(),
  /** Whether `text` is also matched against the other list. */
  searchesAllLists: z.boolean().optional(),
});
export type ListQuery = z.infer<typeof listQuery>;

const selection = target.extend({
  /** The id of the layer whose copy is open. It takes precedence over `copy`. Without it, the winner is followed. */
  layerId: z.string().optional(),
});
export type Selection = z.infer<typeof selection>;

/** What the window keeps between runs. */
export const preferences = z.object({
  theme: z.enum(['system', 'light', 'dark']).optional(),
  recent: z.array(z.object({ title: z.string(), request: sourceRequest })).optional(),
  /** What was open; null after the user closed it. */
  lastSource: sourceRequest.nullable().optional(),
  lastSelection: selection.nullable().optional(),
  sidebarTab: z.string().optional(),
  inspectorTab: z.string().optional(),
  /** By their titles. */
  foldedSections: z.array(z.string()).optional(),
  /** In pixels, by the panel's name. */
  panelWidths: z.record(z.string(), index).optional(),
  exportFolder: z.string().optional(),
  exportFormat: z.string().optional(),
  /** The values of controls that ask to be remembered: by the source's path, then by the subject's name. */
  rememberedOptions: z.record(z.string(), z.record(z.string(), options)).optional(),
  /** Option changes that no saved look holds: by the source's path, then by the subject's name. Updates are merged. */
  unsavedLooks: z.record(z.string(), z.record(z.string(), options)).optional(),
  /** The newest first. `source` is a key into `recent`, and grants no access. Updates are merged. */
  savedLooks: z.array(z.object({ file: path, source: path.optional(), module: path.optional() })).optional(),
  pictureFolder: z.string().optional(),
  toolFolders: z.record(z.string(), z.string()).optional(),
  lookFolder: z.string().optional(),
  lighting: z.enum(LIGHTINGS).optional(),
  backdrop: z.enum(BACKDROPS).optional(),
  showsGallery: z.boolean().optional(),
  showsResourceGallery: z.boolean().optional(),
  thumbnailSize: index.optional(),
  /** The paths of the user's own descriptions of formats, by what each is called. */
  schemas: z.record(z.string(), path).optional(),
  linksSides: z.boolean().optional(),
  windowSize: z.object({ width: index, height: index, isMaximised: z.boolean() }).optional(),
  windowPlace: z.object({ x: z.number(), y: z.number() }).optional(),
});
export type Preferences = z.infer<typeof preferences>;
