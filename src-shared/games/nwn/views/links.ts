import type { Resources } from '../../resources.js';
import { MAX_RESREF_LENGTH } from '../formats/resource-types.js';
import { rankTextures } from '../texture-choice.js';

/** References carry no type, so these are tried in turn. */
const LINKED_TYPES = ['mdl', '2da', 'uti', 'utc', 'utp', 'utd', 'dlg', 'nss', 'are', 'wav', 'ssf', 'ncs'];

/** The resource that a word probably names. */
export function linkOf(resources: Resources, word: string, preferred?: string): string | undefined {
  if (word.length > MAX_RESREF_LENGTH || !/^[\w-]*[a-z][\w-]*$/i.test(word)) return undefined;
  const resref = word.toLowerCase();
  const type = [...(preferred ? [preferred] : []), ...LINKED_TYPES].find((each) => resources.has(`${resref}.${each}`));
  return type ? `${resref}.${type}` : rankTextures(resources, resref)[0]?.name;
}
