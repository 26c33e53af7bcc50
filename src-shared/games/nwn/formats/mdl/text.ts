import { ArrayPool } from '../../../../bytes/array-pool.js';
import { FormatError } from '../../../../bytes/format-error.js';
import { rejectUnmarkedUtf16 } from '../../../../bytes/text-file.js';
import { createDiagnostic, type Origin } from '../../../../diagnostics/diagnostic.js';
import { LineScanner } from './line-scanner.js';
import { unlessNull, type Mdl, type MdlAnimation } from './model.js';
import { Repairs } from './repairs.js';
import { readTextNode, type LooseNode, type Reading } from './text-node.js';
import { buildTree } from './text-tree.js';

const POOL_BYTES = 32 * 1024;
const TRUNCATION_MESSAGE = 'it ends without "donemodel", so it may be truncated. Export or download it again';

/** `isBare` is for a file that is only a list of nodes, which hang from a root that it does not hold. */
export function readTextMdl(bytes: Uint8Array, source: Origin, isBare = false): Mdl {
  rejectUnmarkedUtf16(bytes, source);
  const scanner = new LineScanner(bytes);
  const repairs = new Repairs(source, scanner);
  const reading = { scanner, repairs, pool: new ArrayPool(Math.min(POOL_BYTES, bytes.length)) };
  const header = { name: '', classification: 'other', supermodel: undefined as string | undefined, animationScale: 1 };
  const loose: LooseNode[] = isBare
    ? [
        {
          node: { name: '', kind: 'dummy', controllers: new Map(), parent: -1 },
          key: '',
          parentKey: undefined,
          offset: 0,
        },
      ]
    : [];
  const animations: MdlAnimation[] = [];
  let hasBegun = isBare;
  let isComplete = isBare;

  while (scanner.nextLine()) {
    switch (scanner.keyword()) {
      case 'newmodel':
        header.name = scanner.word();
        hasBegun = true;
        break;
      case 'beginmodelgeom':
        hasBegun = true;
        break;
      case 'setsupermodel':
        scanner.word();
        header.supermodel = unlessNull(scanner.word());
        break;
      case 'classification':
        header.classification = scanner.keyword().replace(/^effects$/, 'effect');
        break;
      case 'setanimationscale':
        // Body parts often say 0.
        header.animationScale = finite(scanner.number()) || 1;
        break;
      case 'node':
        // An exporter's log may come before the model, with lines such as 'Node "x" has a scale that is not 1'.
        if (hasBegun) loose.push(readTextNode(reading, false));
        break;
      case 'newanim':
        animations.push(readAnimation(reading));
        break;
      case 'donemodel':
        isComplete = true;
        break;
    }
  }

  if (loose.length === 0) {
    const problem = header.name ? 'the model has no nodes' : 'it is neither a compiled nor a text model';
    throw new FormatError(source, `${problem}. Export or download it again`);
  }
  const nodes = buildTree(loose, ({ node, offset }) =>
    repairs.note('unknown-parent', 'nodes with no known parent were hung on the root', node.name, { offset }),
  );
  const damage = isComplete
    ? undefined
    : createDiagnostic('error', 'truncated-file', TRUNCATION_MESSAGE, {
        origin: source,
        location: { line: scanner.getLineNumber(scanner.lineOffset) },
      });
  const warnings = damage ? [...repairs.warnings, damage] : repairs.warnings;
  return { ...header, isBinary: false, nodes, animations, warnings, damage };
}

function readAnimation(reading: Reading): MdlAnimation {
  const { scanner } = reading;
  const header = { name: scanner.word(), length: 0, transitionTime: 0, root: undefined as string | undefined };
  const events: { time: number; name: string }[] = [];
  const loose: LooseNode[] = [];
  while (scanner.nextLine()) {
    const keyword = scanner.keyword();
    if (keyword === 'node') loose.push(readTextNode(reading, true));
    else if (keyword === 'length') header.length = Math.max(0, finite(scanner.number()));
    else if (keyword === 'transtime') header.transitionTime = finite(scanner.number());
    else if (keyword === 'animroot') header.root = unlessNull(scanner.word());
    else if (keyword === 'event') events.push({ time: finite(scanner.number()), name: scanner.word() });
    else if (keyword === 'doneanim' || keyword === 'newanim' || keyword === 'donemodel') {
      scanner.holdLine();
      break;
    }
  }
  const { name, length, transitionTime, root } = header;
  return { name, length, transitionTime, root, events, nodes: buildTree(loose, () => {}) };
}

function finite(value: number): number {
  return Number.isFinite(Math.fround(value)) ? value : 0;
}
