import type { Api, Input, Output } from '../../src-shared/api.js';
import type { PICTURE_INPUTS } from '../../src-shared/api/pictures.js';
import type { Portraits } from '../../src-shared/games/portraits.js';
import type { RgbaImage } from '../../src-shared/image/image.js';
import { checkOutputStem, findAvailableName, findAvailableNumber } from '../write-plan/output-names.js';
import type { OutputFile } from '../write-plan/planned-file.js';
import { commitOutputs } from '../write-plan/write-output.js';
import { WritePlan } from '../write-plan/write-plan.js';
import type { Bench } from './bench.js';
import type { Session } from './session.js';
import { isLook, resolveTarget } from './targets.js';

export function pictureApi(bench: Bench): Pick<Api, keyof typeof PICTURE_INPUTS> {
  const portraits = (): Portraits => portraitsOf(bench.source().session);
  return {
    savePicture,
    portraitFormat({ sceneName }) {
      const found = bench.source().session.mount.rules.portraits;
      return found ? { sizes: found.sizes, advice: found.advice, suggestedName: found.suggestName(sceneName) } : null;
    },
    portraitFiles: ({ name }) => portraits().fileNames(name),
    currentPortrait(subject) {
      const source = bench.source();
      // A saved look has the portrait of the creature that it dresses.
      const target = isLook(source.session, subject.name) ? source.assembly(subject).base : subject;
      const { name, resources } = resolveTarget(source.session, target);
      return portraits().current(resources, name) ?? null;
    },
    savePortraits: (request) => savePortraits(bench.source().session, request),
  };
}

export function portraitsOf({ mount }: Session): Portraits {
  if (!mount.rules.portraits) throw new Error(`${mount.title}: this game has no portraits`);
  return mount.rules.portraits;
}

/** Takes one picture for each of the game's sizes. */
export function portraitFiles(portraits: Portraits, name: string, pictures: readonly RgbaImage[]): OutputFile[] {
  return portraits.fileNames(name).map((file, index) => {
    const { width, height } = portraits.sizes[index]!;
    const picture = pictures[index];
    if (picture?.width !== width || picture.height !== height)
      throw new Error(`${file} needs a ${width}x${height} picture`);
    return { name: file, bytes: portraits.encode(picture) };
  });
}

async function savePicture({ folder, name, onConflict, image }: Input<'savePicture'>): Promise<Output<'savePicture'>> {
  const stem = name.replace(/\.png$/i, '');
  checkOutputStem(stem);
  const { encodePng } = await import('../../src-shared/image/png-writer.js');
  using plan = new WritePlan(folder, { onConflict });
  return commitOutputs(plan, [{ name: findAvailableName(plan, `${stem}.png`), bytes: () => encodePng(image) }]);
}

function savePortraits(session: Session, request: Input<'savePortraits'>): Output<'savePortraits'> {
  const { folder, name, onConflict, pictures } = request;
  const portraits = portraitsOf(session);
  using plan = new WritePlan(folder, { onConflict, layers: session.catalog.layers });
  const getName = (number: number): string => (number === 1 ? name : portraits.suggestName(name, number));
  const number = findAvailableNumber(plan, (each) => portraits.fileNames(getName(each)));
  return commitOutputs(plan, portraitFiles(portraits, getName(number), pictures));
}
