/** Runs of consecutive type ids, by their first id. A dash is an unused id. */
const TYPE_RUNS: Record<number, string> = {
  0: 'res bmp mve tga wav wfx plt ini bmu mpg txt',
  2000: 'plh tex mdl thg - fnt - lua slt nss',
  2010: 'ncs mod are set ifo bic wok 2da tlk -',
  2020: '- - txi git bti uti btc utc - dlg',
  2030: 'itp btt utt dds bts uts ltr gff fac bte',
  2040: 'ute btd utd btp utp dft gic gui css ccs',
  2050: 'btm utm dwk pwk btg utg jrl sav utw 4pc',
  2060: 'ssf hak nwm bik ndb ptm ptt bak dat shd',
  2070: 'xbc wbm mtr ktx ttf sql tml sq3 lod gif',
  2080: 'png jpg caf jui cdb',
  9996: 'ids erf bif key',
};

const extensionsById = new Map(
  Object.entries(TYPE_RUNS).flatMap(([first, run]) =>
    run
      .split(' ')
      .flatMap((extension, step) => (extension === '-' ? [] : [[Number(first) + step, extension] as const])),
  ),
);
const idsByExtension = new Map([...extensionsById].map(([id, extension]) => [extension, id]));

export const INVALID_TYPE = 0xffff;
export const MAX_RESREF_LENGTH = 16;

export const GFF_EXTENSIONS: ReadonlySet<string> = new Set(
  (
    'are ifo bic git bti uti btc utc dlg itp btt utt bts uts gff fac bte ute btd utd btp utp gic gui ' +
    'btm utm btg utg jrl utw ptm ptt caf'
  ).split(' '),
);

/** An unknown type goes by its number. */
export function extensionOfType(id: number): string {
  return extensionsById.get(id) ?? String(id);
}

export function typeOfExtension(extension: string): number | undefined {
  return idsByExtension.get(extension.toLowerCase());
}

/** The name that the game looks up for a reference: lower case, and cut to the length of a resref. */
export function toResref(reference: string): string {
  return reference.slice(0, MAX_RESREF_LENGTH).toLowerCase();
}
