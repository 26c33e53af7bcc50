import path from 'node:path';
import type { Ability, Inspection, LayerInfo, Preview, SessionInfo } from '../../src-shared/api.js';
import { DEMO, DEMO_SUBJECT } from '../../src-shared/demo.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { GAME_FORMATS } from '../../src-shared/games/games.js';
import type { Layer } from '../../src-shared/games/layer.js';
import { OUTSIDE } from '../../src-shared/games/resources.js';
import { summarizeDiagnostics } from '../../src-shared/games/source-diagnostics.js';
import type { Subject, Target } from '../../src-shared/requests.js';
import { watchDisk } from '../catalog/watcher.js';
import { assemble, type Assembled } from './assemble.js';
import { inspect, readBytes } from './inspect.js';
import { Listings } from './listings.js';
import { SavedLookIndex, type LookLocations } from './saved-look-index.js';
import type { Session } from './session.js';
import { SubjectIndex } from './subject-index.js';
import { findMounted } from './targets.js';

/** Remembers one result, by a key that is plain data. */
class Latest<Value> {
  private kept?: { readonly key: string; readonly value: Value };

  get(key: unknown, make: () => Value): Value {
    const text = JSON.stringify(key);
    if (this.kept?.key !== text) this.kept = { key: text, value: make() };
    return this.kept.value;
  }

  forget(): void {
    this.kept = undefined;
  }
}

/** A session as the window has it open: with its lists, its watch on the disk, and what was last looked at. */
export class OpenSource {
  readonly listings: Listings;
  readonly savedLooks: SavedLookIndex;
  private readonly subjects: SubjectIndex;
  private wasSearched = false;
  readonly info: SessionInfo;
  private readonly lifetime = new AbortController();
  private readonly lastAssembly = new Latest<Assembled>();
  private readonly lastBytes = new Latest<Uint8Array>();

  constructor(
    readonly session: Session,
    identity: Pick<SessionInfo, 'id' | 'revision'>,
    private readonly events: { onChange(): void; onDescribed(): void },
    getLookLocations: () => LookLocations,
  ) {
    const { signal } = this.lifetime;
    const { mount, catalog } = session;
    const subjects = (this.subjects = new SubjectIndex(session));
    this.savedLooks = new SavedLookIndex(session, getLookLocations);
    this.listings = new Listings(session, subjects, this.savedLooks, () => this.readLabels());
    signal.addEventListener(
      'abort',
      watchDisk(session.disk, () => events.onChange()),
    );
    const diagnostics = summarizeDiagnostics([...session.warnings, ...subjects.warnings]);
    this.info = {
      ...identity,
      request: session.request,
      title: mount.title,
      kind: session.kind,
      gameName: session.game.name,
      userFolder: mount.userFolder,
      modules: mount.modules,
      module: mount.module,
      servers: mount.servers ?? [],
      server: mount.server,
      wording: session.game.wording,
      abilities: abilitiesOf(session),
      gameFormats: GAME_FORMATS.map(({ id, label, hint }) => ({ id, label, hint })),
      hasOnlyFiles: mount.rules.rowLists.length === 0,
      variants: mount.variants,
      layers: describeLayers(catalog.layers),
      sideFiles: mount.sideFiles,
      subjectLists: mount.rules.subjectLists.map((list) => {
        return { id: list.id, title: list.title, whenEmpty: list.whenEmpty, count: subjects.countOf(list) };
      }),
      resourceCount: catalog.winnerCount,
      suggestion: suggestionFor(session),
      losses: session.losses,
      notes: [...mount.notes, ...formatDiagnostics(diagnostics.filter(({ severity }) => severity === 'note'))],
      warnings: diagnostics.filter(({ severity }) => severity !== 'note'),
    };
  }

  /** Reading every label takes seconds and megabytes on a large game, so it waits for the first search. */
  private readLabels(): void {
    if (this.wasSearched) return;
    this.wasSearched = true;
    void this.subjects.describeAll(this.lifetime.signal, () => {
      this.listings.forgetResults();
      this.events.onDescribed();
    });
  }

  inspect(target: Target): Inspection {
    const { catalog } = this.session;
    const inspection = inspect(this.session, target);
    const isInCatalog = inspection.copies[0]?.kind !== OUTSIDE && !path.isAbsolute(target.name);
    const ids = isInCatalog ? catalog.idsOf(inspection.name) : [];
    return { ...inspection, layerIds: ids.map((id) => this.info.layers[catalog.layerOf(id)]!.id) };
  }

  assembly({ name, copy = 0, options = {} }: Subject): Assembled {
    return this.lastAssembly.get([name, copy, options], () => assemble(this.session, { name, copy, options }));
  }

  preview(subject: Subject): Preview {
    const assembly = this.assembly(subject);
    const { title, scene, animations, idle, files, base } = assembly;
    const [controls, remedies] = [assembly.controls(), assembly.remedies()];
    this.session.decoded.trim();
    const [hasFits, missingResources] = [assembly.fits !== undefined, assembly.missingResources()];
    return { title, scene, animations, idle, files, base, controls, remedies, hasFits, missingResources };
  }

  bytes(target: Target): Uint8Array {
    return this.lastBytes.get(target, () => readBytes(this.session, target));
  }

  /** Makes room for a job. The page has its own copy of what is on show. */
  forgetShown(): void {
    this.lastAssembly.forget();
    this.lastBytes.forget();
  }

  close(): void {
    this.lifetime.abort();
  }
}

function abilitiesOf({ game, mount: { rules } }: Session): Ability[] {
  const parts = {
    lifting: rules.lifting,
    editing: rules.conversions?.workingCopy,
    packing: game.packing,
    hashing: game.hashing,
  };
  return (Object.keys(parts) as Ability[]).filter((ability) => parts[ability]);
}

function describeLayers(layers: readonly Layer[]): LayerInfo[] {
  return layers.map(({ label, kind, path: place, count }) => {
    const isPart =
      label !== path.basename(place) && layers.some((other) => other.path === place && other.label !== label);
    return { id: isPart ? `${place}\n${label}` : place, label, kind, path: place, count };
  });
}

function suggestionFor(session: Session): string | undefined {
  const { kind, root, request } = session;
  if (request.source === DEMO) return DEMO_SUBJECT;
  return kind === 'file' ? (findMounted(session, root)?.name ?? path.basename(root).toLowerCase()) : undefined;
}
