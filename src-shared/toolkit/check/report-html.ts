import type { CheckReport } from '../../api/check.js';
import { counted } from '../../names.js';
import { summaryOf, type Finding } from './findings.js';

export interface ReportContext {
  /** Names what was checked, such as the source and its module. */
  readonly title: string;
  readonly checkedAt: Date;
}

/** The findings of one rule and severity. */
interface Group {
  readonly id: string;
  readonly findings: readonly Finding[];
  readonly first: Finding;
  readonly title: string;
}

const MAX_LISTED_NAME_COUNT = 12;
const SEVERITY_LABELS = { error: 'Error', warning: 'Warning', note: 'Note' };

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif; }
body { max-width: 1200px; margin: 0 auto; padding: 24px; }
h1 { margin: 0; font-size: 24px; overflow-wrap: anywhere; }
h2 { display: inline; font-size: 17px; }
details { margin-top: 24px; }
summary { cursor: pointer; }
table { width: 100%; border-collapse: collapse; table-layout: fixed; }
th, td { padding: 5px 12px 5px 0; border-bottom: 1px solid light-dark(#ddd, #444); text-align: left; vertical-align: top; overflow-wrap: anywhere; }
.overview { width: auto; min-width: 50%; table-layout: auto; }
.count { text-align: right; }
.problem { width: 40%; }
.caveat { padding: 8px 12px; border-left: 3px solid light-dark(#8a5a00, #ecc463); background: light-dark(#fdf6e3, #332d1e); }
.error { color: light-dark(#b3261e, #f58f86); }
.warning { color: light-dark(#8a5a00, #ecc463); }
.note, code { color: light-dark(#595c63, #a9afba); }
`;

function escapeHtml(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ').replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function formatSeverity({ base, severity }: Finding): string {
  return `<span class="${severity}">${base ? 'The game’s own' : SEVERITY_LABELS[severity]}</span>`;
}

function formatNames(names: readonly string[]): string {
  const [listed, rest] = [names.slice(0, MAX_LISTED_NAME_COUNT), names.slice(MAX_LISTED_NAME_COUNT)];
  const more = rest.length > 0 ? ` and ${rest.length.toLocaleString('en')} more` : '';
  return escapeHtml(listed.join(', ')) + more;
}

function formatFinding({ resource, message, layer, rivals, culprits, subjects, location = {} }: Finding): string {
  const { row, line } = location;
  const position = row === undefined ? (line === undefined ? '' : ` (line\u00A0${line})`) : ` (row\u00A0${row})`;
  const cells = [
    escapeHtml(resource),
    escapeHtml(message),
    formatNames([...new Set([layer ?? [], rivals].flat())]),
    formatNames(culprits.map((name, index) => (index === 0 ? name + position : name))),
    formatNames(subjects.filter((name) => name !== layer && !culprits.includes(name))),
  ];
  return `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`;
}

function formatGroup({ id, findings, first, title }: Group): string {
  return `<details${first.base ? '' : ' open'}>
<summary><h2>${formatSeverity(first)}: ${escapeHtml(title)} (${findings.length.toLocaleString('en')})</h2> <code>${escapeHtml(first.rule)}</code></summary>
<p id="${id}"><strong>What to do:</strong> ${escapeHtml(first.advice)}</p>
<table>
<thead><tr><th>Resource</th><th class="problem">Problem</th><th>Layer</th><th>File to fix</th><th>Affects</th></tr></thead>
<tbody>
${findings.map(formatFinding).join('\n')}
</tbody>
</table>
</details>`;
}

function formatOverview(groups: readonly Group[]): string {
  const rows = groups.map(
    ({ id, findings, first, title }) =>
      `<tr><td>${formatSeverity(first)}</td><td><a href="#${id}">${escapeHtml(title)}</a></td><td class="count">${findings.length.toLocaleString('en')}</td></tr>`,
  );
  return `<table class="overview">
<thead><tr><th>Severity</th><th>Rule</th><th class="count">Findings</th></tr></thead>
<tbody>
${rows.join('\n')}
</tbody>
</table>`;
}

/** One page with no script and no external reference. Names come from other people's files, so all text is escaped. */
export function createReportHtml({ findings, titles, checked, caveats }: CheckReport, context: ReportContext): string {
  const byRule = Map.groupBy(findings, ({ base, severity, rule }) => `${base} ${severity} ${rule}`);
  const groups = Array.from(byRule.values(), (group, index): Group => {
    const first = group[0]!;
    return { id: `rule-${index}`, findings: group, first, title: titles[first.rule] ?? first.rule };
  });
  const baseCount = findings.filter(({ base }) => base).length;
  const title = escapeHtml(`Problems in ${context.title}`);
  const paragraphs = [
    `<p><strong>${summaryOf(findings)}</strong> in ${counted(checked, 'subject or file', 'subjects and files')}. Checked with Menagerie on ${context.checkedAt.toISOString().slice(0, 16).replace('T', ' at ')} UTC.</p>`,
    ...(baseCount > 0 ? [`<p>Not counted: ${counted(baseCount, 'fault')} that the game has by itself.</p>`] : []),
    ...caveats.map((caveat) => `<p class="caveat">${escapeHtml(caveat)}</p>`),
  ];
  const emptyText = checked === 0 ? 'Nothing was checked.' : 'There are no findings.';
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${STYLE}</style>
</head>
<body>
<main>
<h1>${title}</h1>
${paragraphs.join('\n')}
${groups.length > 0 ? formatOverview(groups) : `<p>${emptyText}</p>`}
${groups.map(formatGroup).join('\n')}
</main>
</body>
</html>
`;
}
