const QUOTED_TEXT = /^(["'])(.*)\1$/s;
const ABSOLUTE_PATH = /^([a-z]:)?[/\\]/i;
const BARE_DRIVE = /^[a-z]:$/i;
const HOME_PREFIX = /^~($|[/\\])/;

/**
 * The absolute path that a user means by `text` in a path field, or '' for a blank one. It drops surrounding spaces and
 * quotes, which Windows' "Copy as path" adds, and resolves `~` and a relative path against `homeDirectory`.
 */
export function resolvePathInput(text: string, homeDirectory: string): string {
  const path = text.trim().replace(QUOTED_TEXT, '$2');
  if (path.trim() === '') return '';
  if (ABSOLUTE_PATH.test(path)) return path;
  const isPosix = homeDirectory.startsWith('/');
  if (!isPosix && BARE_DRIVE.test(path)) return `${path}\\`;
  const separator = isPosix ? '/' : '\\';
  const [root = '', ...segments] = homeDirectory.split(separator);
  for (const segment of path.replace(HOME_PREFIX, '').split(isPosix ? '/' : /[/\\]/)) {
    if (segment === '..') segments.pop();
    else if (segment !== '' && segment !== '.') segments.push(segment);
  }
  return root + separator + segments.join(separator);
}
