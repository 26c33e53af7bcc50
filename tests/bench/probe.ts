// Opens an install in a new process, as the baseline runs, and prints how long each step took.
//   probe.mjs CLOCK CACHE GAME USER MODULE [WORD...]
import { TableCache } from '../../src-main/catalog/table-cache.js';
import { inspect } from '../../src-main/workbench/inspect.js';
import { openSession } from '../../src-main/workbench/session.js';
import { GAME_LOADERS } from '../../src-shared/games/games.js';
import type { Settings } from './line.js';
import { now } from './measure.js';

const [clock, cache, source, user, module, ...words] = process.argv.slice(2) as [
  Settings['clock'],
  string,
  string,
  ...string[],
];

// Loading code is no part of this time, nor of the baseline's.
await GAME_LOADERS.get('nwn')!();

const start = now(clock);
const tables = new TableCache(cache);
const session = await openSession({ source, user, module }, { tables });
if (inspect(session, { name: 'appearance.2da' }).copies[0]?.layer !== 'top.hak') throw new Error('The answer is wrong');
const opened = now(clock);
for (const text of words) session.catalog.search.find({ text });
const searched = now(clock);
tables.flush();

console.log(JSON.stringify({ open: opened - start, search: searched - opened, names: session.catalog.winnerCount }));
