/// <reference lib="es2024.arraybuffer" />
import path from 'node:path';
import { dialog, ipcMain, shell, type BrowserWindow } from 'electron';
import type { Reply } from '../../../src-shared/api.js';
import { SCENE_METHODS, takeApart } from '../../../src-shared/large-arrays.js';
import type { Access } from '../../catalog/path-grants.js';
import type { Gate } from '../access/gate.js';
import { CHANNELS } from './channels.js';
import type { DialogPaths } from './dialog-paths.js';
import { enableCommands } from './menu.js';
import { PAGE_ADDRESS } from './window.js';

/** These stand in for dialogs and drops in a browser. */
const NOT_FOR_THE_DESKTOP: readonly unknown[] = ['browse', 'receiveFile'];

/** Answers our own window's page and nothing else. `onListening` is called once it can take orders. */
export function answerPage(window: BrowserWindow, gate: Gate, dialogPaths: DialogPaths, onListening: () => void): void {
  function handle(channel: string, respond: (...values: unknown[]) => unknown): void {
    ipcMain.handle(channel, ({ senderFrame }, ...values: unknown[]) => {
      const isOurs = !window.isDestroyed() && senderFrame === window.webContents.mainFrame;
      if (!isOurs || !senderFrame.url.startsWith(PAGE_ADDRESS))
        throw new Error('Messages from other pages are refused');
      return respond(...values);
    });
  }

  const call = async (method: unknown, input: unknown): Promise<Reply> =>
    NOT_FOR_THE_DESKTOP.includes(method) ? { error: 'There is no such request' } : gate.call(method, input);

  let sitesUnderWay = 0;
  handle(CHANNELS.call, (method, input) => {
    if (method !== 'makeSite') return call(method, input);
    // The page draws the pictures, and must keep its pace while the window is minimised.
    const note = (change: number): void => {
      sitesUnderWay += change;
      if (!window.isDestroyed()) window.webContents.setBackgroundThrottling(sitesUnderWay === 0);
    };
    note(1);
    return call(method, input).finally(() => note(-1));
  });
  // In one message, a Scene would lie in memory three times over in each process.
  handle(CHANNELS.callByParts, async (id, method, input) => {
    if (!SCENE_METHODS.includes(method)) throw new Error('Only a Scene is sent by parts');
    const { rest, arrays } = takeApart(await call(method, input));
    if (window.isDestroyed()) return;
    for (const array of arrays) {
      window.webContents.send(CHANNELS.part, id, { array });
      // This frees it now, and not when the collector comes.
      array.buffer.transfer(0);
    }
    window.webContents.send(CHANNELS.part, id, { rest });
  });
  handle(CHANNELS.takeOrders, onListening);
  handle(CHANNELS.enableCommands, (ids) => Array.isArray(ids) && enableCommands(ids));
  handle(CHANNELS.dropped, (file) => isAbsolute(file) && gate.chosen.addOpened(file));
  handle(CHANNELS.showInFolder, (file) => {
    if (isAbsolute(file) && gate.chosen.covers(file, 'read')) shell.showItemInFolder(path.resolve(file));
  });
  handle(CHANNELS.pickPath, async (kind, title, start) => {
    const { filePaths } = await dialog.showOpenDialog(window, {
      title: String(title),
      defaultPath: dialogPaths.getDefaultPath(start),
      properties: kind === 'file' ? ['openFile'] : ['openDirectory', 'createDirectory'],
    });
    const [picked] = filePaths;
    if (picked) dialogPaths.setPicked(picked);
    if (picked && kind === 'file') gate.chosen.addOpened(picked);
    else if (picked) gate.chosen.add(picked, 'write');
    return picked;
  });
}

/** The page says that the user typed a path, and only the user can say that this is so. */
export async function confirmPath(window: BrowserWindow, place: string, access: Access): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'question',
    title: 'Menagerie',
    message: access === 'write' ? 'Let Menagerie save files in this folder?' : 'Let Menagerie open this?',
    detail: `${place}\n\nIt asks once for a path that was typed, and not for one chosen with Browse.`,
    buttons: ['Allow', 'Cancel'],
    cancelId: 1,
    noLink: true,
  });
  return response === 0;
}

function isAbsolute(value: unknown): value is string {
  return typeof value === 'string' && path.isAbsolute(value);
}
