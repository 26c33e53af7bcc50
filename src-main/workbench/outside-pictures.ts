import type { Control, Picture } from '../../src-shared/games/controls.js';
import type { Assembly } from '../../src-shared/games/game.js';
import { OUTSIDE, type Resources } from '../../src-shared/games/resources.js';

/** A file given by path sees the files beside it. A picture is a subject of its own, and must name those by path. */
export function withPicturesByPath<Result extends Assembly>(assembly: Result, resources: Resources): Result {
  const placed = <Item extends { readonly picture?: Picture }>(item: Item): Item => {
    const copy = item.picture?.name === undefined ? undefined : resources.copies(item.picture.name)[0];
    return copy?.kind === OUTSIDE ? { ...item, picture: { ...item.picture, name: copy.file } } : item;
  };
  const placedIn = (control: Control): Control =>
    control.kind === 'choice' ? { ...control, choices: control.choices.map(placed) } : control;
  const { fits } = assembly;
  return {
    ...assembly,
    controls: () => assembly.controls().map((group) => ({ ...group, controls: group.controls.map(placedIn) })),
    fits: fits && (() => fits().map(placed)),
  };
}
