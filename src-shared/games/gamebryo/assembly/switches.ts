import type { Remedy } from '../../controls.js';
import { createOptionError } from '../../option-error.js';
import { type BlockOf, follow, followObject, type Nif } from '../formats/nif/nif.js';
import type { Build } from './build.js';

type Node = BlockOf<'node'>;

/** Which of a node's children are drawn, by their places in its list. A node that offers a choice adds its control. */
export function shownChildren(build: Build, nif: Nif, node: Node): (child: number) => boolean {
  if (node.levels) return shownLevel(build, nif, node);
  if (node.activeChild === undefined) return () => true;
  const chosen = chosenChild(build, nif, node);
  return (child) => child === chosen;
}

/** For a model that draws nothing: a switch may start at an empty child, for a script to change. */
export function switchRemedies({ controls }: Build): Remedy[] {
  return [...controls.values()].flatMap((control) => {
    const other = control.kind === 'choice' && control.choices.findLast(({ value }) => value !== control.value);
    if (!other) return [];
    const problem = `The switch ${control.label} is at a child that draws nothing.`;
    return { problem, action: `Show ${other.label}`, options: { [control.id]: other.value } };
  });
}

function shownLevel(build: Build, nif: Nif, { levels, children }: Node): (child: number) => boolean {
  const stored = follow(nif, levels!.data, 'lodData')?.ranges ?? levels!.ranges;
  const ranges = children.map((_, child) => (stored.length > 0 ? stored[child] : ([child, child + 1] as const)));
  const starts = ranges.flatMap((range, child) => (range && followObject(nif, children[child]!) ? range[0] : []));
  const distances = [...new Set(starts)].toSorted((a, b) => a - b);
  const level = wantedLevel(build);
  const known = build.controls.get('lod');
  const most = Math.max(distances.length - 1, known?.kind === 'slider' ? known.most : 0);
  if (most > 0) {
    const value = String(Math.min(level, most));
    build.controls.set('lod', { kind: 'slider', id: 'lod', label: 'Detail level', value, least: 0, most, step: 1 });
  }
  const distance = distances[Math.min(level, distances.length - 1)] ?? 0;
  return (child) => {
    const [near = NaN, far = NaN] = ranges[child] ?? [];
    return near === distance || (near < distance && distance < far);
  };
}

function wantedLevel({ options }: Build): number {
  const text = options['lod']?.trim() || '0';
  if (Number(text) >= 0) return Math.round(Number(text));
  throw createOptionError('lod', `"${text}" is not a number from 0 up`);
}

function chosenChild(build: Build, nif: Nif, { index, name, children, activeChild }: Node): number {
  const id = `switch${index}`;
  const choices = children.flatMap((link, child) => {
    const block = followObject(nif, link);
    return block ? { value: String(child), label: block.name || `Child ${child}` } : [];
  });
  const wanted = build.options[id];
  if (wanted && !choices.some(({ value }) => value === wanted)) {
    throw createOptionError(id, `"${wanted}" is not one of ${choices.map(({ value }) => value).join(', ')}`);
  }
  const value = wanted || String(activeChild);
  if (choices.length > 1)
    build.controls.set(id, { kind: 'choice', id, label: name || `Switch ${index}`, value, choices });
  return Number(value);
}
