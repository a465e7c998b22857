import { fileURLToPath } from 'node:url';
import { HarnError, messageOf } from '../../base/errors/harn-error.js';
import { deletes, nearest } from '../../base/errors/suggest.js';
import { errnoOf, ioError } from '../../base/errors/system-error.js';
import { oneLine } from '../../base/text/plain.js';
import { hideSecrets } from '../../base/text/secrets.js';
import { toned } from './lines.js';
import { note, printReport } from './output.js';

/** Prints why the job could not be done. */
export async function printFailure(thrown: unknown, json: boolean, packageRoot: URL): Promise<void> {
  const { code, message: said, hint } = toHarnError(thrown);
  const message = hideSecrets(said);
  if (process.env.DEBUG && thrown instanceof Error) note(thrown.stack ?? '');
  if (json) await printReport('error', { error: { code, message, hint } });
  else note([toned('bad', 'Error: '), message], ...(hint ? [locateGuides(hint, packageRoot)] : []));
}

/** A hint names a guide by its place in the package, which is not the reader's folder. */
const locateGuides = (hint: string, packageRoot: URL): string =>
  hint.replace(/(?<!\S)docs\/guides\/[\w-]+\.md/g, (page) => fileURLToPath(new URL(page, packageRoot)));

/** oclif marks its own errors with the exit code that it would use. */
export function oclifExitCode(thrown: unknown): number | undefined {
  if (!(thrown instanceof Error && 'oclif' in thrown)) return undefined;
  return (thrown.oclif as { exit?: number } | undefined)?.exit;
}

/** Turns a parser error, which would carry the parser's whole state, into a sentence and a next step. */
export function usageError(thrown: unknown, command: string, flags: readonly string[]): HarnError {
  // oclif's note about the order of flags is untrue of harn's, each of which takes one value at a time.
  const said = messageOf(thrown).replace(/\s*(Note: --.*)?See more help with --help/s, '');
  const message = oneLine(said.includes('required arg') ? said.replace(/^(\S+) {2,}/gm, '<$1> ') : said, 400);
  const typed = /Nonexistent flags?: (--[\w-]+)/.exec(message)?.[1];
  const meant = typed && nearest(typed, flags);
  return new HarnError('usage', message.replace(/^The following errors? occurred: /, ''), {
    hint: meant && !deletes(meant) ? `Did you mean ${meant}?` : `See: harn ${command} --help`,
  });
}

function toHarnError(thrown: unknown): HarnError {
  if (thrown instanceof HarnError) return thrown;
  if (oclifExitCode(thrown) !== undefined) return new HarnError('usage', messageOf(thrown));
  if (errnoOf(thrown)) {
    const { syscall, path = '' } = thrown as NodeJS.ErrnoException;
    if (syscall === 'uv_cwd')
      return new HarnError('io', 'The current folder no longer exists.', {
        hint: 'Change to one that does.',
      });
    return ioError(`${syscall} ${path}`.trim(), thrown);
  }
  return new HarnError('internal', messageOf(thrown), {
    hint: 'Run again with DEBUG=harn for a stack trace.',
  });
}
