import { basename, dirname, join } from 'node:path';
import picomatch from 'picomatch';
import type { SetupFiles } from '../../index.js';
import { pathsFor } from '../intent/paths.js';
import { grouped } from './parts.js';

/** Most lines of an ignore file keep noise from the model, and are no guard. */
const SECRET =
  /(^|\/|\*)\.env\b(?!\/)|secret|credential|passw|\.(pem|key|p12|pfx|keystore|jks|tfvars)$|id_(rsa|ed25519)|\.(ssh|aws|npmrc)\b/i;
const NO_SECRET = /^!|(example|sample|template)[^/]*$/;

/** A line, as a glob from its file's folder. */
const globOf = (line: string): string =>
  (/\/./.test(line) ? line.replace(/^\//, '') : `**/${line}`).replace(/\/$/, '/**');

export const ignoreFile: SetupFiles['ignoreFile'] = ({ file, text }, place, textOf) => {
  const folder = join(dirname(file), '/');
  const matches = (glob: string, path: string): boolean =>
    glob !== '' &&
    path.startsWith(folder) &&
    picomatch.isMatch(path.slice(folder.length), glob, { dot: true });
  const lines = text
    .split('\n')
    .map((each, at) => ({ file, line: at + 1, name: each.trim() }))
    .filter(({ name }) => /^[^#]/.test(name));
  const secrets = lines.filter(({ name }) => SECRET.test(name) && !NO_SECRET.test(name));
  return {
    rules: secrets.map(({ line, name }) => {
      const glob = globOf(name);
      const [subject = ''] = pathsFor({ folder, glob }, place);
      const isTakenOut = lines.some(
        (other) =>
          other.line > line && other.name.startsWith('!') && matches(globOf(other.name.slice(1)), subject),
      );
      return {
        file,
        line,
        text: textOf(name),
        decision: 'deny',
        example: isTakenOut ? 'A later line takes its example out again.' : { kind: 'read', subject },
        covers: (other) => other.kind === 'read' && !isTakenOut && matches(glob, other.subject),
        patterns: [{ kind: 'read', pattern: glob }],
      };
    }),
    others: grouped(
      `other lines of ${basename(file)}`,
      lines.filter((line) => !secrets.includes(line)),
      'They name no secret, and keep a file from the reading tools but not from a command',
    ),
  };
};
