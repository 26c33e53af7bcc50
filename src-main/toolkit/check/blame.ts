import { LRUCache } from 'lru-cache';
import type { Fault } from '../../../src-shared/games/checks.js';
import { casesOf, type Sighting } from '../../../src-shared/toolkit/check/findings.js';
import { Catalog } from '../../catalog/catalog.js';
import { Session } from '../../workbench/session.js';
import { rowListOf } from '../../workbench/targets.js';
import { inspectorOf, type Traced } from './inspector.js';

/** Rows and shared files come up again and again. Most names come up once. */
const MOST_REMEMBERED = 2000;

const marksOf = (fault: Fault): string[] =>
  ['', ...casesOf(fault)].map((each) => `${fault.rule} ${fault.resource} ${each}`);

/** The game with nothing added, to tell its own faults from those of a server. */
class BareGame {
  readonly bare: Session;
  private readonly labels: ReadonlySet<string>;
  private readonly marksByName = new LRUCache<string, ReadonlySet<string>>({ max: MOST_REMEMBERED });

  constructor(private readonly session: Session) {
    const { request, root, kind, disk, mount, catalog, settings, game, decoded } = session;
    const layers = catalog.layers.filter((layer) => mount.rules.checks?.isBase(layer));
    const base = layers.length === catalog.layers.length ? catalog : new Catalog(layers);
    this.bare = new Session(request, root, kind, disk, mount, base, [], settings, game, decoded);
    this.labels = new Set(layers.map(({ label }) => label));
  }

  /** A row, or a table that holds rows. An archive's copy of a table brings along all the rows of the game's. */
  isTabular(name: string): boolean {
    return rowListOf(this.session, name) !== undefined || this.session.mount.rules.checks?.isShared?.(name) === true;
  }

  /** The layer of a file that does not come from the game. */
  addedLayerOf(name: string): string | undefined {
    const layer = this.session.resources().copies(name)[0]?.layer;
    return layer === undefined || this.labels.has(layer) ? undefined : layer;
  }

  /** Whether the bare game has this fault too, in the file or row of this name. */
  has(name: string, fault: Fault): boolean {
    if (this.labels.size === 0 || fault.isOfAddedFiles) return false;
    if (this.bare.catalog === this.session.catalog) return true;
    if (!this.isTabular(name) && this.addedLayerOf(name)) return false;
    if (!this.marksByName.has(name)) {
      const exists = rowListOf(this.bare, name) !== undefined || this.bare.catalog.idsOf(name).length > 0;
      this.marksByName.set(name, new Set(exists ? inspectorOf(this.bare).examine(name).flatMap(marksOf) : []));
    }
    return marksOf(fault).every((mark) => this.marksByName.get(name)!.has(mark));
  }
}

const bareGames = new WeakMap<Session, BareGame>();

function bareGameOf(session: Session): BareGame {
  if (!bareGames.has(session)) bareGames.set(session, new BareGame(session));
  return bareGames.get(session)!;
}

/** The game's `groundwork`, for the load order and for the bare game. */
export function* groundworkOf(session: Session): Generator {
  yield* inspectorOf(session).groundwork();
  const { bare } = bareGameOf(session);
  if (bare.catalog !== session.catalog) yield* inspectorOf(bare).groundwork();
}

/** Marks the faults that the game has by itself. */
export function blame(session: Session, subject: string, faults: readonly Traced[]): Sighting[] {
  if (faults.length === 0) return [];
  const game = bareGameOf(session);
  return faults.map(({ origin: place, ...sighting }) => {
    // A row that is no subject is checked with its table.
    const origin = rowListOf(session, place) ? place : (sighting.culprit ?? place);
    if (!game.has(origin, sighting) && !game.has(subject, sighting)) return sighting;
    // A row of the game's that never worked does no harm until an added file picks it.
    const layer = game.isTabular(origin) && !game.isTabular(subject) ? game.addedLayerOf(subject) : undefined;
    if (!layer) return { ...sighting, isBase: true };
    const message = `${sighting.message}, and ${subject} uses that row`;
    return { ...sighting, culprit: subject, location: undefined, layer, message };
  });
}
