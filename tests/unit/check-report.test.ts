import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import type { CheckReport } from '../../src-shared/api/check.js';
import type { Finding } from '../../src-shared/toolkit/check/findings.js';
import type { ReportFormat } from '../../src-shared/toolkit/check/report-formats.js';
import { createPathRedactor } from '../../src-shared/toolkit/check/report-paths.js';
import { encodeReport } from '../../src-shared/toolkit/check/report.js';
import { triangleModel } from '../support/art.js';
import { run, runJson } from '../support/command-line.js';
import { makeFolder } from '../support/workspace.js';

const FINDING: Finding = {
  severity: 'error',
  rule: 'missing-texture',
  subject: 'wolf.mdl',
  resource: 'fur',
  message: 'The texture fur is missing',
  advice: 'Add it.',
  layer: 'pack',
  rivals: [],
  culprits: ['wolf.mdl'],
  subjects: ['wolf.mdl'],
  cases: [],
  base: false,
};

function renderReport(format: ReportFormat, changes: Partial<Finding>, title = 'pack'): string {
  const report: CheckReport = {
    findings: [{ ...FINDING, ...changes }],
    titles: { 'missing-texture': 'Missing texture' },
    checked: 1,
    isCancelled: false,
    caveats: [],
  };
  const privatePaths = { homeDirectory: '/home/ann', paths: ['/srv/nwn/pack'] };
  return new TextDecoder().decode(encodeReport(format, report, { title, checkedAt: new Date(0) }, privatePaths));
}

describe('a report', () => {
  test('in CSV keeps a formula as text, and quotes separators', () => {
    expect(renderReport('csv', { resource: '=1+1', message: 'a, "b"', location: { row: 0 } }).split('\r\n')).toEqual([
      'severity,rule,title,resource,layer,message,advice,culprits,row,line,subjects,rivals,base',
      `error,missing-texture,Missing texture,'=1+1,pack,"a, ""b""",Add it.,wolf.mdl,0,,wolf.mdl,,false`,
      '',
    ]);
  });

  test("in CSV keeps each cell within a spreadsheet's limit", () => {
    const text = renderReport('csv', { subjects: Array.from({ length: 9000 }, (_, row) => `appearance:${row}`) });
    expect(text.length).toBeLessThan(32_767);
    expect(text).toMatch(/appearance:\d+ and \d+ more/);
  });

  test('in HTML escapes every field, and refers to nothing outside itself', () => {
    const markup = '<img src=x>';
    const names = [markup];
    const fields = { rule: markup, resource: markup, message: markup, advice: markup, layer: markup };
    const html = renderReport('html', { ...fields, rivals: names, culprits: names, subjects: [`${markup}2`] }, markup);
    expect(html).not.toMatch(/<(img|script|link)|https?:|url\(/);
    expect(html).toContain('<h1>Problems in &#60;img src=x&#62;</h1>');
  });

  test.each(['html', 'csv', 'json'] as const)('in %s names no private directory', (format) => {
    const names = ['/home/ann/art/wolf.mdl'];
    const fields = { subject: names[0], subjects: names, culprits: names, cases: names, rivals: names };
    const text = renderReport(format, { ...fields, message: '/srv/nwn/pack/a.hak is truncated' }, '/srv/nwn/pack');
    expect(text).not.toMatch(/\/home|\/srv/);
    expect(text).toContain('pack/a.hak is truncated');
    expect(text).toContain('art/wolf.mdl');
  });
});

test.each([
  [String.raw`C:\Users\Ann (2)\Documents\NWN\hak\a.hak is gone`, String.raw`NWN\hak\a.hak is gone`],
  ['c:/users/ann (2)/desktop/a.mdl', 'desktop/a.mdl'],
  [String.raw`C:\Users\Ann (2) is empty`, '~ is empty'],
  ['"/data/pack/a.nif" and meshes/data/b.nif', '"pack/a.nif" and meshes/data/b.nif'],
  ['1/2 of /top', '1/2 of /top'],
])('createPathRedactor shortens %s', (text, expected) => {
  const homeDirectory = String.raw`C:\Users\Ann (2)`;
  const paths = [homeDirectory, String.raw`${homeDirectory}\Documents\NWN`, '/data/pack', '/top'];
  expect(createPathRedactor({ homeDirectory, paths })(text)).toBe(expected);
});

describe('check --report', () => {
  const source = makeFolder({ 'wolf.mdl': triangleModel('fur'), 'torn.tga': 'torn' });

  test('writes the findings of --json, keeps the exit status, and replaces a file only with --force', async () => {
    const file = path.join(makeFolder(), 'report.json');
    const { status, json } = await runJson('check', source, '--report', file);
    expect(status).toBe(1);
    expect(json).toContainEqual(expect.objectContaining({ rule: 'missing-texture', resource: 'fur' }));
    expect(JSON.parse(fs.readFileSync(file, 'utf8'))).toEqual(json);

    fs.writeFileSync(file, 'mine');
    expect(await run('check', source, '--report', file)).toMatchObject({ status: 2, stdout: '' });
    expect(fs.readFileSync(file, 'utf8')).toBe('mine');
    await run('check', source, '--report', file, '--force');
    expect(JSON.parse(fs.readFileSync(file, 'utf8'))).toEqual(json);
  });

  test('leaves out the directory of a subject that was given by path', async () => {
    const outside = makeFolder({ 'cub.mdl': triangleModel('down') });
    const file = path.join(makeFolder(), 'report.HTML');
    await run('check', source, path.join(outside, 'cub.mdl'), '--report', file);
    const html = fs.readFileSync(file, 'utf8');
    expect(html).toContain('Only these subjects were checked: cub.mdl.');
    expect(html.toLowerCase()).not.toContain(path.dirname(outside).toLowerCase());
  });

  test('refuses an unknown extension, and the baseline as its output', async () => {
    const baseline = path.join(makeFolder(), 'known.json');
    await run('check', source, '--write-baseline', baseline);
    const original = fs.readFileSync(baseline, 'utf8');
    const [unknown, overwriting] = await Promise.all([
      run('check', source, '--report', 'report.xlsx'),
      run('check', source, '--baseline', baseline, '--report', baseline, '--force'),
    ]);
    expect(unknown).toMatchObject({ status: 2, stderr: expect.stringContaining('.html, .csv or .json') });
    expect(overwriting).toMatchObject({ status: 2, stderr: expect.stringContaining('it is the baseline') });
    expect(fs.readFileSync(baseline, 'utf8')).toBe(original);
  });
});
