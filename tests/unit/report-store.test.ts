import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findHome } from '../../src-main/places.js';
import { Workbench } from '../../src-main/workbench/workbench.js';
import type { Api } from '../../src-shared/api.js';
import { flatTga, RED, triangleModel } from '../support/art.js';
import { makeFolder } from '../support/workspace.js';

async function openPack(): Promise<{ api: Api; source: string }> {
  const source = makeFolder({ 'wolf.mdl': triangleModel('fur'), 'spare.tga': flatTga(RED) });
  const { api } = new Workbench({ home: findHome({ MENAGERIE_HOME: makeFolder() }) }, () => undefined);
  onTestFinished(() => api.close(undefined));
  await api.open({ source });
  return { api, source };
}

test('the last report belongs to its source, and is outdated by an edit while that was closed', async () => {
  const { api, source } = await openPack();
  const { reportId } = await api.check(undefined);
  await api.open({ source: makeFolder({ 'owl.mdl': triangleModel() }) });
  expect((await api.getLastCheck(undefined)).summary).toBeUndefined();

  await api.open({ source });
  expect((await api.getLastCheck(undefined)).summary).toMatchObject({ reportId, isOutdated: false });
  await api.close(undefined);
  fs.writeFileSync(path.join(source, 'spare.tga'), 'torn');
  await api.open({ source });
  expect((await api.getLastCheck(undefined)).summary).toMatchObject({ reportId, isOutdated: true });
});

test('a second request joins the running check', async () => {
  const { api } = await openPack();
  const running = api.check(undefined);
  expect(await api.getLastCheck(undefined)).toMatchObject({ isRunning: true });
  expect((await api.check(undefined)).reportId).toBe((await running).reportId);
});

test('a cancelled check is not saved, and does not replace a complete report', async () => {
  const { api } = await openPack();
  const runCancelledCheck = async (): Promise<Awaited<ReturnType<Api['check']>>> =>
    (await Promise.all([api.check(undefined), api.cancel({ task: 'job', job: 'check' })]))[0];
  const directory = makeFolder();
  const { reportId } = await runCancelledCheck();
  await expect(
    api.saveCheckReport({ reportId, directory, stem: 'problems', format: 'json', onConflict: 'ask' }),
  ).rejects.toThrow('cancelled');
  expect(fs.readdirSync(directory)).toEqual([]);

  const complete = await api.check(undefined);
  expect(await runCancelledCheck()).toMatchObject({ reportId: complete.reportId, isCancelled: false });
});
