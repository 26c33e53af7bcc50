import path from 'node:path';
import { app, type BrowserWindow } from 'electron';
import type { Order, StartUp } from '../../../src-shared/api.js';
import type { SourceRequest } from '../../../src-shared/requests.js';
import { FRUGAL_FLAGS } from '../../memory.js';
import { findHome } from '../../places.js';
import { WorkbenchClient } from '../../workers/workbench-client.js';
import { Gate, leaveWorkingFolder } from '../access/gate.js';
import { CHANNELS } from './channels.js';
import { DialogPaths } from './dialog-paths.js';
import { HeadStart } from './head-start.js';
import { askedSource, becomeOnlyInstance } from './launches.js';
import { lockDown } from './lock-down.js';
import { showMenu } from './menu.js';
import { answerPage, confirmPath } from './messages.js';
import { reloadAfterCrashes } from './page-crashes.js';
import { boundsOf, createWindow, PAGE_ADDRESS, registerPageScheme, servePage } from './window.js';

function tuneChromium(): void {
  // Without it, a machine with no usable GPU gets no WebGL at all. The page runs no code but ours.
  app.commandLine.appendSwitch('enable-unsafe-swiftshader');
  // Chromium would otherwise refuse the page a new WebGL context once its GPU process has died.
  app.disableDomainBlockingFor3DAPIs();
  app.commandLine.appendSwitch('disable-gpu-process-crash-limit');
  app.commandLine.appendSwitch('js-flags', FRUGAL_FLAGS);
  // Otherwise the page learns the size of its heap once in twenty minutes.
  app.commandLine.appendSwitch('enable-precise-memory-info');
  // The app never uses the network, so that needs no process of its own. Freed memory goes back within a second.
  app.commandLine.appendSwitch('enable-features', 'NetworkServiceInProcess2,PartitionAllocMemoryReclaimer:interval/1s');
  // Each of the page's threads would keep megabytes of freed memory at hand.
  app.commandLine.appendSwitch('disable-features', 'PartitionAllocLargeThreadCacheSize');
  // In software, textures would be cut from blocks of main memory that only ever grow.
  app.commandLine.appendSwitch('disable-angle-features', 'useVmaForImageSuballocation');
  // Panels of text draw as fast on the CPU, in 20 MB less.
  app.commandLine.appendSwitch('disable-gpu-rasterization');
}

export async function runWorkbenchWindow(): Promise<void> {
  const home = findHome();
  const source = askedSource();
  // The lock lies in this folder, so runs with different homes do not meet.
  app.setPath('userData', path.join(home.cache, 'chromium'));
  if (!becomeOnlyInstance(source, onLaunch)) return app.exit();
  tuneChromium();
  registerPageScheme();
  lockDown(PAGE_ADDRESS, ['clipboard-sanitized-write']);
  const launchDirectory = process.cwd();
  leaveWorkingFolder();

  const dialogPaths = new DialogPaths(launchDirectory);
  let window: BrowserWindow | undefined;
  /** Orders wait here until the page listens. */
  let early: Order[] | undefined = [];
  const workbench = new WorkbenchClient({ home, source }, (event) => {
    gate.notice(event);
    if (event.type === 'opened') dialogPaths.setSource(event.session.request.source);
    send(CHANNELS.event, event);
  });
  const headStart = new HeadStart((method, input) => workbench.call(method, input));
  const gate = new Gate(headStart.call, (place, access) => confirmPath(window!, place, access));
  if (source) gate.trustSource(source);

  function send(channel: string, message: unknown): void {
    if (window && !window.isDestroyed()) window.webContents.send(channel, message);
  }

  function give(order: Order): void {
    if (early) early.push(order);
    else send(CHANNELS.order, order);
  }

  function onLaunch(request?: SourceRequest): void {
    if (window?.isDestroyed()) return;
    if (window?.isMinimized()) window.restore();
    window?.focus();
    if (!request) return;
    gate.trustSource(request);
    give({ type: 'open', request });
  }

  showMenu((id) => give({ type: 'command', id }));
  const startUp = await workbench.call('startUp', undefined);
  const preferences = 'value' in startUp ? (startUp.value as StartUp).preferences : {};
  dialogPaths.setSource(preferences.recent?.[0]?.request.source);
  const first = source ?? preferences.lastSource;
  if (first) headStart.open(first);
  await app.whenReady();
  servePage();
  const opened = (window = createWindow(preferences));
  reloadAfterCrashes(opened);
  answerPage(opened, gate, dialogPaths, () => {
    const waiting = early;
    early = undefined;
    waiting?.forEach(give);
  });

  let bounds = boundsOf(opened);
  opened.on('close', () => void (bounds = boundsOf(opened)));
  // Not 'window-all-closed', which the menu's Quit does not emit. The workbench saves in request order, so this reply
  // also confirms what the page saved as it unloaded.
  app.once('will-quit', (event) => {
    event.preventDefault();
    void workbench
      .call('savePreferences', bounds)
      .then(() => workbench.close())
      .then(() => app.quit());
  });
  await opened.loadURL(PAGE_ADDRESS);
}
