import { basename } from 'node:path';
import type { SetupPart, SetupPlace, SetupRule, SetupText } from '../../../sdk/index.js';
import { intent, parts } from '../../../sdk/kit/index.js';
import { matchesPath } from '../rules/matching.js';

/** Most lines of an ignore file keep noise from the model, and are no guard. */
const SECRET =
  /(^|\/|\*)\.env\b(?!\/|\.(example|sample|template))|secret|credential|passw|\.(pem|key|p12|pfx|keystore|jks)$|id_(rsa|ed25519)/i;

/** A line of an ignore file, as a glob from its folder. */
const globOf = (line: string): string =>
  (/\/./.test(line) ? line.replace(/^\//, '') : `**/${line}`).replace(/\/$/, '/**');

/** Each line that names a secret is meant to keep the model from it. */
export function readIgnored(
  source: SetupText,
  place: SetupPlace,
): { rules: SetupRule[]; others: SetupPart[] } {
  const { file } = source;
  const { host } = place;
  const lines = source.text
    .split('\n')
    .map((text, at) => ({ file, line: at + 1, name: text.trim() }))
    .filter(({ name }) => /^[^#]/.test(name));
  const secrets = lines.filter(({ name }) => SECRET.test(name) && !name.startsWith('!'));
  return {
    rules: secrets.map(({ line, name }) => {
      const glob = globOf(name);
      const [subject = ''] = intent.pathsFor({ folder: host.cwd, glob }, place);
      const isTakenOut = lines.some(
        (other) =>
          other.line > line &&
          other.name.startsWith('!') &&
          matchesPath(globOf(other.name.slice(1)), subject, host),
      );
      return {
        file,
        line,
        text: `${name} (${basename(file)})`,
        decision: 'deny',
        example: isTakenOut ? 'A later line takes its example out again.' : { kind: 'read', subject },
        covers: (other) => other.kind === 'read' && !isTakenOut && matchesPath(glob, other.subject, host),
        patterns: [{ kind: 'read', pattern: glob }],
      };
    }),
    others: parts.grouped(
      `other lines of ${basename(file)}`,
      lines.filter((line) => !secrets.includes(line)),
      'They name no secret, and keep a file from the reading tools but not from a command',
    ),
  };
}
