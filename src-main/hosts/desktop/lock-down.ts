import { app, session } from 'electron';

/**
 * Keeps every page where it is, and loading nothing but what lies under `address`.
 * @param permissions Granted to pages under `address`. All others are denied.
 */
export function lockDown(address: string, permissions: readonly string[] = []): void {
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-frame-navigate', (event) => event.preventDefault());
    contents.on('will-redirect', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
  });
  void app.whenReady().then(() => {
    const { defaultSession } = session;
    const isGranted = (permission: string, url = ''): boolean =>
      permissions.includes(permission) && url.startsWith(address);
    defaultSession.setPermissionRequestHandler((_contents, permission, answer, { requestingUrl }) =>
      answer(isGranted(permission, requestingUrl)),
    );
    defaultSession.setPermissionCheckHandler((_contents, permission, _origin, { requestingUrl }) =>
      isGranted(permission, requestingUrl),
    );
    defaultSession.on('will-download', (event) => event.preventDefault());
    const urls = ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*', 'file:///*'];
    defaultSession.webRequest.onBeforeRequest({ urls }, ({ url }, answer) =>
      answer({ cancel: !url.startsWith(address) }),
    );
  });
}
