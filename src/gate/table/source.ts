import { posix } from 'node:path';
import { parseConfig } from '../../base/config/config-file.js';
import { projectConfigPath } from '../../base/config/paths.js';
import type { ConfigFile } from '../../base/config/schemas.js';
import { HarnError } from '../../base/errors/harn-error.js';
import { readFilesAt } from '../../base/git/files-at.js';
import { type Repository, short } from '../../base/git/repository.js';
import { upwards } from '../../base/paths.js';
import { digestOfBytes } from '../../base/store/digest.js';
import { decodeText } from '../../base/text/read-text.js';
import { bindingsOf, parseCommands } from './commands-table.js';
import type { CommandRow } from './rows.js';

export interface Table {
  /** The file that holds it, from the top level. Commands run in that file's folder. */
  path: string;
  /** Of that whole file. */
  digest: string;
  rows: CommandRow[];
  /** From the same commit as the table, so that the work under review cannot change it either. */
  config?: ConfigFile['gate'];
  /** What is amiss in that config. */
  warnings?: string[];
}

export const SAMPLE_TABLE: string = `## Commands

| Name    | Command        |
| ------- | -------------- |
| Install | \`npm ci\`       |
| Lint    | \`npm run lint\` |
| Test    | \`npm test\`     |`;

/** The nearest Commands table at or above a folder, as each of some commits has it. */
export interface Tables {
  read(commit: string): Table | undefined;
  /** For a table that is only compared: one that cannot be read counts as none. */
  peek(commit: string): Table | undefined;
}

export async function loadTables(
  repository: Repository,
  commits: readonly string[],
  folder: string,
): Promise<Tables> {
  const paths = upwards(folder || '.').flatMap((at) => [
    posix.join(at, 'AGENTS.override.md'),
    posix.join(at, 'AGENTS.md'),
    projectConfigPath(at),
  ]);
  const filesAt = await readFilesAt(repository, commits, paths);
  const read: Tables['read'] = (commit) => {
    const files = filesAt(commit);
    let table: Table | undefined;
    for (const [path, content] of files) {
      if (!path.endsWith('.md')) continue;
      const bytes = content();
      const { rows, headed } = parseCommands(decodeText(bytes, path, 'ambiguous'), path);
      // A table under a Commands heading outranks a nearer one under another heading.
      if (rows.length > 0 && (headed || !table)) table = { path, digest: digestOfBytes(bytes), rows };
      if (headed) break;
    }
    return table && { ...table, ...configFor(table, files) };
  };
  return {
    read,
    peek(commit) {
      try {
        return read(commit);
      } catch (error) {
        if (error instanceof HarnError && ['ambiguous', 'limit', 'config'].includes(error.code))
          return undefined;
        throw error;
      }
    },
  };
}

/** The config beside the table's file, since the names in one further up are those of another table. */
function configFor(table: Table, files: Map<string, () => Buffer>): Pick<Table, 'config' | 'warnings'> {
  const path = projectConfigPath(posix.dirname(table.path));
  const bytes = files.get(path)?.();
  const text = bytes && decodeText(bytes, path, 'config');
  if (!text || !/"gate"\s*:/.test(text)) return {};
  const { config, warnings } = parseConfig(text, path);
  return { config: config.gate, warnings: warnings.filter((warning) => warning.includes('"gate.')) };
}

export const isSameConfig = (table: Table, other: Table | undefined): boolean =>
  JSON.stringify(table.config) === JSON.stringify(other?.config);

export function isSameTable(table: Table, other: Table | undefined): boolean {
  return table.path === other?.path && bindingsOf(table.rows) === bindingsOf(other.rows);
}

/** `later` is a commit that has a table, if one is known. */
export function noTableError(base: string, later: string | undefined): HarnError {
  const message = `The base, ${short(base)}, has no Commands table in AGENTS.md.`;
  const hint = later
    ? `A later commit has one. Once you have read and trust it, run: harn gate run --base ${short(later)}`
    : `Commit one like this to the default branch, or to this one and pass --base HEAD:\n\n${SAMPLE_TABLE}`;
  return new HarnError('no_table', message, { hint });
}
