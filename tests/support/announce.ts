import { existsSync } from 'node:fs';
import path from 'node:path';

/** Says which tests will be skipped and why. In CI, a corpus that was asked for and is absent is a failure. */
export default function announce() {
  const corpus = process.env['MENAGERIE_CORPUS'];
  if (corpus && !existsSync(path.join(corpus, 'nwn/expected.json'))) {
    throw new Error(`MENAGERIE_CORPUS is ${corpus}, which holds no corpus`);
  }
  if (!corpus) console.log('The corpus tests are skipped: MENAGERIE_CORPUS is not set.');
}
