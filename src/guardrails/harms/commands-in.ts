import { basename } from 'node:path';
import { linesIn, readCommandLine, wordsOf } from '../../sdk/kit/rules/command-line.js';

/** Words that only start the command after them. */
const LAUNCHER =
  /^(env|command|exec|sudo|doas|nohup|nice|time|timeout|stdbuf|setsid|xargs|npx|bunx|uvx|(npm|pnpm|yarn|bundle) (exec|dlx)|(uv|poetry|pipenv) run|python3? -m)(?= )/;

/** The words of each program that a line runs, behind its shells and launchers, and without a path before it. */
export const commandsIn = (line: string): string[][] =>
  linesIn(readCommandLine(line)).flatMap(({ commands }) =>
    commands.map(({ name, args }) => launched(wordsOf({ prefix: [], name, args }))),
  );

/** Only the one program counts, since a mere argument must not pass for it: `env grep rm file` deletes nothing. */
function launched([path = '', ...args]: string[]): string[] {
  const words = [basename(path), ...args];
  const launcher = LAUNCHER.exec(words.join(' '))?.[0];
  const rest = launcher ? words.slice(launcher.split(' ').length) : [];
  const at = rest.findIndex((word) => !/^(-|\d|\w+=)/.test(word));
  return at < 0 ? words : launched(rest.slice(at));
}
