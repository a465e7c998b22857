// What a pattern matches, as Qwen Code 0.24.4 reads it.
import { join } from 'node:path';
import picomatch from 'picomatch';
import type { Host } from '../../../sdk/index.js';
import { intent } from '../../../sdk/kit/index.js';

/** Each of these doubles the forms of a pattern. Further ones count as plain stars. */
const MAX_OPTIONAL = 4;

/** A star after a space stands for further words or none, and a pattern with no star for the start of a command. */
export function matchesCommand(written: string, command: string): boolean {
  const typed = command.replace(/^(\w+=\S* +)+/, '').replace(/"([^"]*)"|'([^']*)'/g, '$1$2');
  const pattern = written.replaceAll(':*', ' *');
  const [first = '', ...rest] = (pattern.includes('*') ? pattern : `${pattern} *`).split(' *');
  return rest
    .reduce(
      (forms, part, at) =>
        forms.flatMap((form) => [`${form} *${part}`, ...(at < MAX_OPTIONAL ? [form + part] : [])]),
      [first],
    )
    .some((form) => intent.fits(form, typed));
}

/** Each command of a chain is matched by itself. */
export const commandsIn = (line: string): string[] =>
  (line.match(/(?:"[^"]*"|'[^']*'|[<>]&|[^;&|\n])+/g) ?? []).map((command) => command.trim());

/** Unlike in `.gitignore`, a bare name holds only in the working folder. */
export function locate(pattern: string, { cwd }: Host): { folder: string; glob: string } {
  if (pattern.startsWith('//')) return { folder: '/', glob: pattern.slice(2) };
  if (pattern.startsWith('~/')) return { folder: '~', glob: pattern.slice(2) };
  return { folder: cwd, glob: pattern.replace(/^\.?\//, '') };
}

export function matchesPath(pattern: string, path: string, host: Host): boolean {
  const { folder, glob } = locate(pattern, host);
  const whole = (each: string): string => each.replace(/^~(?=\/|$)/, () => host.home);
  const start = whole(folder).replace(/[^\w/.-]/g, '\\$&');
  return picomatch.isMatch(whole(path), join(start, glob), { dot: true });
}

/** A host stands for those below it too, and takes no wildcard. */
export const matchesHost = (pattern: string, address: string): boolean =>
  URL.canParse(address) &&
  `.${new URL(address).hostname}`.endsWith(
    `.${pattern
      .replace(/^domain:/, '')
      .trim()
      .toLowerCase()}`,
  );
