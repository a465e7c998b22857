import { posix } from 'node:path';
import { HarnError } from '../../errors/harn-error.js';
import { readFilesAt } from '../../git/files-at.js';
import { type Repository, short } from '../../git/repository.js';
import { digestOfBytes } from '../../store/digest.js';
import { decodeText } from '../../text/read-text.js';
import { bindingsOf, type CommandRow, parseCommandsTable } from './commands-table.js';

export interface Table {
  /** The file that holds it, from the top level. Commands run in that file's folder. */
  path: string;
  /** Of that whole file. */
  digest: string;
  rows: CommandRow[];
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
  const paths: string[] = [];
  for (let at = folder || '.'; ; at = posix.dirname(at)) {
    paths.push(posix.join(at, 'AGENTS.override.md'), posix.join(at, 'AGENTS.md'));
    if (at === '.') break;
  }
  const filesAt = await readFilesAt(repository, commits, paths);
  const read: Tables['read'] = (commit) => {
    for (const [path, content] of filesAt(commit)) {
      const bytes = content();
      const rows = parseCommandsTable(decodeText(bytes, path, 'ambiguous'), path);
      if (rows.length > 0) return { path, digest: digestOfBytes(bytes), rows };
    }
    return undefined;
  };
  return {
    read,
    peek(commit) {
      try {
        return read(commit);
      } catch (error) {
        if (error instanceof HarnError && ['ambiguous', 'limit'].includes(error.code)) return undefined;
        throw error;
      }
    },
  };
}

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
