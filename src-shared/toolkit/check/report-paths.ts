import type { CheckReport } from '../../api/check.js';

/** Absolute paths of the user's machine, which may hold their name. */
export interface PrivatePaths {
  readonly homeDirectory: string;
  /** Files and directories that findings may mention. Each is shortened to its base name. */
  readonly paths: readonly string[];
}

type Redactor = (text: string) => string;

const SEPARATOR = String.raw`[\\/]`;
/** Keeps `/data/` from matching inside the resource name `meshes/data/a.nif`. */
const PATH_START = String.raw`(?<![\p{L}\p{N}_.~-])`;

function splitPath(path: string): string[] {
  return path.replace(/[\\/]+$/, '').split(/[\\/]/);
}

/** Either separator matches. */
function toPattern(segments: readonly string[]): string {
  return segments.map((segment) => RegExp.escape(segment)).join(SEPARATOR);
}

/**
 * Removes the longest known directory from the start of each absolute path, in any letter case, since a finding's
 * `resource` is in lower case. The home directory itself becomes `~`.
 */
export function createPathRedactor({ homeDirectory, paths }: PrivatePaths): Redactor {
  const home = splitPath(homeDirectory);
  const directories = [...paths.map((path) => splitPath(path).slice(0, -1)), home].filter((segments) =>
    segments.some((segment) => segment !== ''),
  );
  if (directories.length === 0) return (text) => text;
  // The parent of the home directory would leave the user's name behind.
  const homePattern = home.length > 1 ? String.raw`${toPattern(home)}(?![\p{L}\p{N}_\\/-])|` : '';
  const patterns = new Set(directories.toSorted((a, b) => b.length - a.length).map(toPattern));
  const expression = new RegExp(`${PATH_START}(?:${homePattern}(?:${[...patterns].join('|')})${SEPARATOR})`, 'giu');
  return (text) => text.replace(expression, (match) => (/[\\/]$/.test(match) ? '' : '~'));
}

export function redactReport(report: CheckReport, redact: Redactor): CheckReport {
  const redactAll = (texts: readonly string[]): string[] => texts.map((text) => redact(text));
  return {
    ...report,
    caveats: redactAll(report.caveats),
    findings: report.findings.map((finding) => ({
      ...finding,
      subject: redact(finding.subject),
      resource: redact(finding.resource),
      message: redact(finding.message),
      layer: finding.layer && redact(finding.layer),
      rivals: redactAll(finding.rivals),
      culprits: redactAll(finding.culprits),
      subjects: redactAll(finding.subjects),
      cases: redactAll(finding.cases),
    })),
  };
}
