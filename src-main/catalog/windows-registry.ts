import childProcess, { type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { getSystemProgramPath } from './system-programs.js';

const EXPORT_TIMEOUT_MS = 15_000;
const HIVE_ABBREVIATIONS: Record<string, string> = { HKEY_CURRENT_USER: 'HKCU', HKEY_LOCAL_MACHINE: 'HKLM' };

/** String values by lower-case name. */
type KeyValues = ReadonlyMap<string, string>;

/** Reads keys with `reg export`, which writes UTF-16. `reg query` prints in the console's code page, and loses letters. */
export class WindowsRegistry {
  /** By lower-case key. A key that does not exist has no values. */
  private readonly keys = new Map<string, KeyValues>();

  /** Blocks for one process if `key` has not been loaded. */
  readValue(key: string, valueName: string): string | undefined {
    if (!this.keys.has(key.toLowerCase())) {
      this.keys.set(key.toLowerCase(), new Map());
      try {
        const batch = new ExportBatch([key]);
        childProcess.spawnSync(...batch.getCommand());
        this.storeKeys([key], batch.takeResults());
      } catch {
        // An unreadable registry only means fewer guesses.
      }
    }
    return this.keys.get(key.toLowerCase())?.get(valueName.toLowerCase());
  }

  /** Loads or refreshes `keys` with one shell, without blocking the thread. */
  async loadKeys(keys: readonly string[]): Promise<void> {
    let exported = new Map<string, KeyValues>();
    try {
      const batch = new ExportBatch(keys);
      await once(childProcess.spawn(...batch.getCommand()), 'close').finally(() => (exported = batch.takeResults()));
    } catch {
      // An unreadable registry only means fewer guesses.
    }
    this.storeKeys(keys, exported);
  }

  private storeKeys(keys: readonly string[], exported: ReadonlyMap<string, KeyValues>): void {
    for (const key of keys) this.keys.set(key.toLowerCase(), exported.get(key.toLowerCase()) ?? new Map());
  }
}

/** One shell command that exports keys into a temporary directory. */
class ExportBatch {
  private readonly directory = fs.mkdtempSync(path.join(os.tmpdir(), 'menagerie-registry-'));

  /** @param keys Constants of the games, which need no escaping. */
  constructor(private readonly keys: readonly string[]) {}

  getCommand(): [program: string, args: string[], options: SpawnOptions] {
    // Siblings, such as GOG's game ids, are exported together through their parent.
    const siblingGroups = Map.groupBy(new Set(this.keys), (key) => key.slice(0, key.lastIndexOf('\\')));
    const script = Array.from(siblingGroups, ([parent, siblings]) => (siblings.length > 1 ? parent : siblings[0]!))
      .map((key, index) => `"%MENAGERIE_REG%" export "${key}" "%MENAGERIE_REG_OUT%\\${index}.reg" /y`)
      .join(' & ');
    // Paths travel in variables, so that the shell does not interpret their characters.
    const env = { ...process.env, MENAGERIE_REG: getSystemProgramPath('reg.exe'), MENAGERIE_REG_OUT: this.directory };
    return [
      getSystemProgramPath('cmd.exe'),
      ['/d', '/v:off', '/s', '/c', `"${script}"`],
      { env, stdio: 'ignore', windowsHide: true, windowsVerbatimArguments: true, timeout: EXPORT_TIMEOUT_MS },
    ];
  }

  /** Also removes the temporary directory. */
  takeResults(): Map<string, KeyValues> {
    try {
      const files = fs.readdirSync(this.directory).map((name) => path.join(this.directory, name));
      return new Map(files.flatMap((file) => parseRegistryExport(fs.readFileSync(file, 'utf16le'))));
    } finally {
      fs.rmSync(this.directory, { recursive: true, force: true });
    }
  }
}

/** The string values (`REG_SZ` and `REG_EXPAND_SZ`) of each key in a .reg file. */
function parseRegistryExport(text: string): [key: string, values: KeyValues][] {
  const keys: [string, Map<string, string>][] = [];
  const unescapeText = (escaped: string): string => escaped.replace(/\\(.)/g, '$1');
  for (const line of text.replace(/,\\\r\n\s*/g, ',').split('\r\n')) {
    const [, hive, subkey] = /^\[(\w+)(\\.*)\]$/.exec(line) ?? [];
    if (hive) keys.push([`${HIVE_ABBREVIATIONS[hive] ?? hive}${subkey}`.toLowerCase(), new Map()]);
    const [, name, quoted, hex] = /^"((?:[^"\\]|\\.)*)"=(?:"(.*)"|hex\(2\):(.*))$/.exec(line) ?? [];
    if (name === undefined) continue;
    const value = quoted === undefined ? decodeExpandableString(hex!) : unescapeText(quoted);
    keys.at(-1)?.[1].set(unescapeText(name).toLowerCase(), value);
  }
  return keys;
}

function decodeExpandableString(hex: string): string {
  const [text = ''] = Buffer.from(hex.replaceAll(',', ''), 'hex').toString('utf16le').split('\0');
  return text.replace(/%([^%]+)%/g, (reference, name: string) => process.env[name] ?? reference);
}
