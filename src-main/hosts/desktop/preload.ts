import { contextBridge, ipcRenderer, webFrame, webUtils } from 'electron';
import type { DesktopBridge, Order, WorkbenchEvent } from '../../../src-shared/api.js';
import { tidierOf } from '../../../src-shared/garbage.js';
import { putTogether, type Parcel } from '../../../src-shared/large-arrays.js';
import { CHANNELS } from './channels.js';

/** Each report of progress is painted, which leaves garbage that the page's heap does not count. */
const BYTES_PER_EVENT = 60_000;
let eventCount = 0;

// Each Scene leaves megabytes behind in the page, and each thumbnail its decoded picture.
const noteWork = tidierOf({
  bytesHeld: () =>
    ((performance as { memory?: { usedJSHeapSize: number } }).memory?.usedJSHeapSize ?? 0) +
    eventCount * BYTES_PER_EVENT,
  collect(isThorough) {
    globalThis.gc?.();
    eventCount = 0;
    if (isThorough) webFrame.clearCache();
  },
});

type Part = { array: Parcel['arrays'][number] } | Pick<Parcel, 'rest'>;

/** By an id that no earlier page in this window has used. */
const arriving = new Map<string, { ticket: number; arrays: Parcel['arrays'][number][] }>();

ipcRenderer.on(CHANNELS.event, () => {
  eventCount++;
  noteWork();
});
ipcRenderer.on(CHANNELS.part, (_sender, id: string, part: Part) => {
  const { ticket, arrays } = arriving.get(id) ?? {};
  if (!arrays) return;
  if ('array' in part) return void arrays.push(part.array);
  arriving.delete(id);
  const transfer = arrays.map(({ buffer }) => buffer);
  window.postMessage({ ticket, reply: putTogether({ ...part, arrays }) }, '/', transfer);
  noteWork();
});

const bridge: DesktopBridge<File> = {
  call: (method, input) => ipcRenderer.invoke(CHANNELS.call, method, input).finally(noteWork),
  async callByPost(ticket, method, input) {
    const id = crypto.randomUUID();
    arriving.set(id, { ticket, arrays: [] });
    await ipcRenderer.invoke(CHANNELS.callByParts, id, method, input);
  },
  subscribe: (listener) => void ipcRenderer.on(CHANNELS.event, (_sender, event: WorkbenchEvent) => listener(event)),
  pickPath: (kind, title, start?: string) => ipcRenderer.invoke(CHANNELS.pickPath, kind, title, start),
  pathOfFile(file) {
    // Only a file that the system handed over has a path: one that a script made has none.
    const path = webUtils.getPathForFile(file);
    if (path) void ipcRenderer.invoke(CHANNELS.dropped, path);
    return path;
  },
  takeOrders(listener) {
    ipcRenderer.on(CHANNELS.order, (_sender, order: Order) => listener(order));
    void ipcRenderer.invoke(CHANNELS.takeOrders);
  },
  enableCommands: (ids) => void ipcRenderer.invoke(CHANNELS.enableCommands, ids),
  showInFolder: (path) => void ipcRenderer.invoke(CHANNELS.showInFolder, path),
};

contextBridge.exposeInMainWorld('menagerie', bridge);
