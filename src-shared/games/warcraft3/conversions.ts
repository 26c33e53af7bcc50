import { createWarning, type Diagnostic } from '../../diagnostics/diagnostic.js';
import { someOf, withoutExtension } from '../../names.js';
import type { Conversions, Converted, Converter } from '../conversions.js';
import { describeUnreadParts } from './formats/mdx/diagnostics.js';
import { asStored, differences } from './formats/mdx/differences.js';
import { readModel, writeBinaryModel, writeTextModel } from './formats/mdx/mdx.js';
import type { Model } from './formats/mdx/model.js';
import { isModel } from './paths.js';

type Form = 'mdl' | 'mdx';

function converter(names: readonly [Form, ...string[]], label: string): Converter {
  return {
    names,
    from: 'Models',
    label,
    convert: (resources, name) =>
      isModel(name)
        ? resources.read(name, (bytes, source, codePage) =>
            convertModel(bytes, readModel(bytes, source, codePage), name, names[0]),
          )
        : undefined,
  };
}

export const CONVERSIONS: Conversions = {
  converters: [converter(['mdl', 'text', 'ascii'], 'Text MDL'), converter(['mdx', 'binary'], 'Binary MDX')],
};

/** One that has the form already keeps its bytes. Any other is read back, so that no loss goes unnamed. */
function convertModel(stored: Uint8Array, model: Model, resource: string, form: Form): Converted {
  const name = `${withoutExtension(resource)}.${form}`;
  if (model.isBinary === (form === 'mdx')) return { name, bytes: stored, warnings: [] };
  const bytes = form === 'mdx' ? writeBinaryModel(model) : writeTextModel(model);
  // Its faults are carried over, and so are no loss.
  const written = readModel(bytes, name, model.encoding === 'utf-8' ? undefined : model.encoding);
  return { name, bytes, warnings: [...describeUnreadParts(model, resource), ...lossesOf(model, written, form)] };
}

function lossesOf(model: Model, written: Model, form: Form): Diagnostic[] {
  // Text can mix the kinds of nodes, and a binary file cannot.
  const comparable = (each: Model): Model => ({
    ...asStored(each),
    nodes: each.nodes.toSorted((a, b) => a.objectId - b.objectId),
  });
  const lost = differences(comparable(model), comparable(written)).map(({ path }) => path.join('.'));
  if (lost.length === 0) return [];
  const message = `An ${form.toUpperCase()} of version ${model.version} cannot hold these as they were: ${someOf(lost)}`;
  return [createWarning('omitted-content', message)];
}
