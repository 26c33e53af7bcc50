import type { Content } from '../../games/content.js';
import type { Options } from '../../games/controls.js';
import type { Converted, Converter } from '../../games/conversions.js';
import type { Rules } from '../../games/game.js';
import type { Resources } from '../../games/resources.js';
import { hasAlpha, type RgbaImage } from '../../image/image.js';
import { encodePng } from '../../image/png-writer.js';
import { writeTga } from '../../image/tga-writer.js';
import { extensionOf, withoutExtension } from '../../names.js';
import { writeCsv } from './csv.js';
import { suggestOrList } from '../../suggest.js';

type Encoded = Omit<Converted, 'name'> | undefined;

/** The game's own first, since they tell from a name alone whether they apply. */
export function convertersOf(rules: Rules): Converter[] {
  const ofContent = (format: string, from: string, encode: (content: Content) => Encoded): Converter => ({
    names: [format],
    from,
    label: format.toUpperCase(),
    convert(resources, name, options) {
      if (extensionOf(name) === format) return resources.read(name, (bytes) => ({ name, bytes, warnings: [] }));
      const content = rules.view(resources, name, options);
      const encoded = content && encode(content);
      return encoded && { name: `${withoutExtension(name)}.${format}`, ...encoded };
    },
  });
  return [
    ...(rules.conversions?.converters ?? []),
    ofContent('png', 'Images', imageEncoder(encodePng)),
    ofContent('tga', 'Images', imageEncoder(writeTga)),
    ofContent('csv', 'Tables', (content) =>
      content.kind === 'table' ? { bytes: writeCsv(content), warnings: content.warnings } : undefined,
    ),
  ];
}

function imageEncoder(encode: (image: RgbaImage, keepAlpha: boolean) => Uint8Array): (content: Content) => Encoded {
  return (content) => {
    if (content.kind !== 'image') return undefined;
    const image = content.levels[0]!;
    return { bytes: encode(image, hasAlpha(image)), warnings: content.warnings ?? [] };
  };
}

/** Throws on a format that the game lacks, and on two that want the same files. */
export function chooseConverters(rules: Rules, formats: readonly string[]): Converter[] {
  const all = convertersOf(rules);
  const unknown = formats.find((format) => !all.some(({ names }) => names.includes(format)));
  if (unknown !== undefined) {
    const known = all.map(({ names }) => names[0]);
    throw new Error(`${unknown}: there is no such conversion${suggestOrList(unknown, known)}`);
  }
  const chosen = all.filter(({ names }) => names.some((name) => formats.includes(name)));
  for (const { from } of chosen) {
    const rivals = chosen.filter((each) => each.from === from).map(({ names }) => names[0]);
    if (rivals.length > 1) throw new Error(`${from} can take one form at a time: choose ${rivals.join(' or ')}`);
  }
  return chosen;
}

/** Undefined when none of them takes it. */
export function convert(
  converters: readonly Converter[],
  resources: Resources,
  name: string,
  options: Options,
): Converted | undefined {
  for (const converter of converters) {
    const converted = converter.convert(resources, name, options);
    if (converted) return converted;
  }
  return undefined;
}
