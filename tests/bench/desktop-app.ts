import fs from 'node:fs';
import path from 'node:path';
import { _electron, type ElectronApplication, type Page } from '@playwright/test';
import { PACKAGE_ROOT } from '../../src-main/places.js';
import type { Input, Method, Transport } from '../../src-shared/api.js';
import type { Inputs } from './inputs.js';

const PATIENCE_MILLISECONDS = 180_000;

/** The real app on the large install, at its default size, and what the lines do in it. */
export class DesktopApp {
  private constructor(
    readonly electron: ElectronApplication,
    readonly page: Page,
    private readonly home: string,
  ) {}

  /** With `opens`, it starts on the install. Otherwise it starts on the welcome page, for `openRecent`. */
  static async run<Result>(
    inputs: Inputs,
    { home = inputs.emptyFolder(), opens = true },
    work: (app: DesktopApp) => Promise<Result>,
  ): Promise<Result> {
    const request = inputs.large();
    const settings = { version: 1, lastSource: opens ? request : null, recent: [{ title: 'Large', request }] };
    fs.writeFileSync(
      path.join(home, 'settings.json'),
      JSON.stringify({ ...settings, exportFolder: path.join(home, 'exports') }),
    );
    const electron = await _electron.launch({ args: [PACKAGE_ROOT], env: { ...process.env, MENAGERIE_HOME: home } });
    try {
      const page = await electron.firstWindow();
      page.setDefaultTimeout(PATIENCE_MILLISECONDS);
      return await work(new DesktopApp(electron, page, home));
    } finally {
      await electron.close();
    }
  }

  get pid(): number {
    return this.electron.process().pid!;
  }

  /** The app may write there unasked. */
  private get exportFolder(): string {
    return path.join(this.home, 'exports');
  }

  untilWelcomed(): Promise<void> {
    return this.until('.welcome-columns');
  }

  async openRecent(): Promise<void> {
    await this.page.locator('.welcome-columns button', { hasText: /^Large/ }).click();
    await this.untilListed();
  }

  untilListed(): Promise<void> {
    return this.until('#listing[aria-busy=false] #row-0 .label');
  }

  /** The first search also sets the workbench reading every label, which goes on for seconds. */
  async search(text: string): Promise<void> {
    await this.page.locator('#search').fill(text);
    await this.page.waitForTimeout(300);
    await this.until(`#row-0:has-text("${text.replace(/\..*/, '')}")`);
  }

  untilLabelsRead(): Promise<void> {
    return this.page.waitForTimeout(1000).then(() => this.until('.listing-frame:not(:has(.busy))'));
  }

  /** In software, an animation takes all the processor time that it can get. */
  setPlaying(isPlaying: boolean): Promise<void> {
    return this.page.emulateMedia({ reducedMotion: isPlaying ? 'no-preference' : 'reduce' });
  }

  /** It then plays. */
  async show(name: string): Promise<void> {
    await this.search(name);
    await this.page.locator('#row-0').click();
    await this.untilShown();
  }

  async showTable(name: string): Promise<void> {
    await this.page.keyboard.press('Control+2');
    await this.search(name);
    await this.page.locator('#row-0').click();
    await this.until('main [role=table] [role=row]');
  }

  /** Goes down the list as a user does, and waits for each to be drawn. */
  async showNext(count: number): Promise<void> {
    await this.page.locator('#listing').focus();
    for (let done = 0; done < count; done++) {
      const before = await this.page.evaluate(() => document.querySelector('main h1')?.textContent);
      await this.page.keyboard.press('ArrowDown');
      await this.page.waitForFunction((title) => document.querySelector('main h1')?.textContent !== title, before);
      await this.untilShown();
    }
  }

  /** Fills the window with the gallery, and gives the number of tiles in view once each has its picture. */
  async fillGallery(): Promise<number> {
    await this.page.keyboard.press('Control+g');
    await this.until('#listing .thumbnail');
    await this.page.waitForTimeout(300);
    return (await this.page.waitForFunction(countIfFilled, undefined, { polling: 100 })).jsonValue();
  }

  async leaveGallery(): Promise<void> {
    await this.page.keyboard.press('Control+g');
    await this.page.locator('button[aria-label=List]').click();
  }

  /** Of the list's first rows, with all their animations. */
  async askToExport(count: number): Promise<void> {
    const { page } = this;
    await page.locator('#row-0').click({ modifiers: ['Control'] });
    for (let marked = 1; marked < count; marked++) await page.keyboard.press('Shift+ArrowDown');
    await page.locator('.listing-footer button').last().click();
  }

  async confirmExport(count: number): Promise<void> {
    await this.page.locator('dialog[open] button[type=submit]').click();
    await this.until('.toasts :text("Wrote")');
    const written = fs.readdirSync(this.exportFolder).length;
    fs.rmSync(this.exportFolder, { recursive: true });
    await this.page.locator('.toasts button[aria-label]').first().click();
    if (written !== count) throw new Error(`${written} of ${count} creatures were exported`);
  }

  /** The whole check takes minutes, so it may be cancelled after a while. */
  async check(milliseconds?: number): Promise<void> {
    const { page } = this;
    await page.keyboard.press('Control+4');
    await page.locator('button:text("Check everything"), button[aria-label="Check again"]').click();
    await this.until('.task:has-text("Checking")');
    await this.endTask(milliseconds);
    await page.keyboard.press('Control+1');
  }

  /** Of the open module with another. */
  async compareWith(module: string): Promise<void> {
    const { page } = this;
    await this.openTool('Compare…');
    await page.locator('dialog[open] select').last().selectOption({ label: module });
    await page.locator('dialog[open] button[type=submit]').click();
    await this.until('.change-browser [role=option]');
  }

  /** Of everything, until it is cancelled. */
  async makeSite(milliseconds: number): Promise<void> {
    const { page } = this;
    await this.openTool('Make a gallery site');
    await page.locator('dialog[open] input:not([type=checkbox])').last().fill(this.exportFolder);
    await page.locator('dialog[open] button[type=submit]').click();
    await this.until('.task:has-text("Drawing")');
    await this.endTask(milliseconds);
    await this.until('.toasts :text("Drew")');
    if (fs.readdirSync(path.join(this.exportFolder, 'pictures')).length === 0) throw new Error('Nothing was drawn');
  }

  /** Presses a button under the whole list, and lets its job run to the end, or for so long. */
  async runOnAll(button: 'Export all' | 'Extract all', milliseconds?: number): Promise<void> {
    const { page } = this;
    await page.keyboard.press(button === 'Export all' ? 'Control+1' : 'Control+2');
    await page.locator('#search').fill('');
    await page.waitForTimeout(1000);
    await page.locator(`button:text("${button}")`).click();
    await page.locator('dialog[open] button[type=submit]').click();
    await this.until('.task');
    await this.endTask(milliseconds);
    await this.until('dialog[open], .toasts :text("Wrote")');
    await page.keyboard.press('Escape');
    fs.rmSync(this.exportFolder, { recursive: true });
  }

  /** As the page asks the workbench. */
  async ask<Name extends Method>(method: Name, input: Input<Name>): Promise<void> {
    const error = await this.page.evaluate(
      async ([name, given]) => {
        const reply = await (window as unknown as { menagerie: Transport }).menagerie.call(name, given);
        return 'error' in reply ? reply.error : undefined;
      },
      [method, input] as [Method, unknown],
    );
    if (error) throw new Error(error);
  }

  private async openTool(label: string): Promise<void> {
    for (const each of ['Tools', label]) await this.page.locator(`button:has-text("${each}")`).click();
  }

  private async endTask(milliseconds?: number): Promise<void> {
    const { page } = this;
    if (milliseconds) {
      await page.waitForTimeout(milliseconds);
      await page.locator('.task button').click();
    }
    await page.locator('.task').waitFor({ state: 'detached', timeout: 0 });
  }

  private async untilShown(): Promise<void> {
    await this.until('.stage-frame[aria-busy=false] canvas');
    await this.page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  }

  private until(selector: string): Promise<void> {
    return this.page.locator(selector).first().waitFor({ state: 'attached' });
  }
}

/** Runs in the page. */
function countIfFilled(): number {
  const view = document.querySelector('#listing')!.getBoundingClientRect();
  const inView = [...document.querySelectorAll<HTMLElement>('#listing .thumbnail')].filter((thumbnail) => {
    const { top, bottom } = thumbnail.getBoundingClientRect();
    return top < view.bottom - 1 && bottom > view.top + 1;
  });
  return inView.some(({ dataset }) => dataset['state'] === 'waiting') ? 0 : inView.length;
}
