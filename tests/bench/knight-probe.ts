// Builds the knight in a new process, as the first subject after a launch is built, and prints how long that took.
//   knight-probe.mjs CLOCK CACHE REQUEST
import { TableCache } from '../../src-main/catalog/table-cache.js';
import { assemble } from '../../src-main/workbench/assemble.js';
import { openSession } from '../../src-main/workbench/session.js';
import type { SourceRequest } from '../../src-shared/requests.js';
import type { Settings } from './line.js';
import { now } from './measure.js';

const [clock, cache, request] = process.argv.slice(2) as [Settings['clock'], string, string];
const session = await openSession(JSON.parse(request) as SourceRequest, { tables: new TableCache(cache) });

const start = now(clock);
assemble(session, { name: 'knight.utc' });
console.log(now(clock) - start);
