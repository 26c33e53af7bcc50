import fs from 'node:fs/promises';
import path from 'node:path';
import { builtPath } from '../places.js';

const MEDIA_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

export const PAGE_HEADERS = {
  'Content-Security-Policy':
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; media-src blob:; " +
    "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'X-Content-Type-Options': 'nosniff',
  // The address of a served window holds its token.
  'Referrer-Policy': 'no-referrer',
  'Cache-Control': 'no-store',
};

/** One of the window's own built files, by its path in an address. */
export async function readPageFile(
  name: string,
): Promise<{ bytes: Buffer<ArrayBuffer>; mediaType: string } | undefined> {
  const relative = name || 'index.html';
  const mediaType = MEDIA_TYPES[path.extname(relative)];
  if (!mediaType || !/^(assets\/)?\w[\w.-]*$/.test(relative)) return undefined;
  return fs.readFile(builtPath('renderer', relative)).then(
    (bytes) => ({ bytes, mediaType }),
    () => undefined,
  );
}
