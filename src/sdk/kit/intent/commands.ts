import type { Intent, PolicyDecision } from '../../index.js';
import { COMMAND_MISTAKES, EXACT_COMMAND } from './command-mistakes.js';
import { mend, WORD } from './mend.js';
import { EVERYDAY, FEARED, scriptsOf } from './typed-commands.js';

const TYPED: Record<PolicyDecision, string[]> = {
  deny: [...FEARED, ...EVERYDAY],
  ask: [...EVERYDAY, ...FEARED],
  allow: EVERYDAY,
};

export const command: Intent['command'] = (pattern, decision, place) =>
  mend(pattern, [...COMMAND_MISTAKES, ...(decision === 'allow' ? [] : [EXACT_COMMAND])], place);

function fill(pattern: string): string {
  return pattern
    .replace(/(:|(?<=\w))\*$/, '')
    .replace(/^\*(?=-)/, '* ')
    .replace(/(?<=[\w*])\*(?=-)|(?<=^[\w -]*\w)\*(?=\w)/g, ' ')
    .replace(/(?<=\w)\*(?= )/g, '')
    .replace(/(?<=~)\*/, '/*')
    .replace(/(?<=:\/\/)\*/, `${WORD}.invalid`)
    .replace(/\*+/g, WORD);
}

/** A CLI may save rules such as `git commit -m ' *`, which end inside a quotation. */
function closeQuote(command: string): string {
  const open = /["']/.exec(command.replace(/\\.|"[^"]*"|'[^']*'/g, ''))?.[0];
  return open ? `${command}${command.endsWith(open) ? ` ${WORD}` : ''}${open}` : command;
}

export const commandsFor: Intent['commandsFor'] = (pattern, decision, place, matches) => {
  if (pattern === '*') return [`touch ${WORD}`];
  const filled = closeQuote(fill(pattern));
  const runner = /^(npm run|(pnpm|yarn|bun)( run)?)(?= .*\*)/.exec(pattern)?.[0];
  const tasks = runner ? scriptsOf(place).map((script) => `${runner} ${script}`) : [];
  return [
    // A rule that names no pipe is not about one.
    ...[...TYPED[decision], ...tasks].filter(
      (command) => matches(pattern, command) && (pattern.includes('|') || !command.includes('|')),
    ),
    matches(pattern, filled) ? filled : pattern.replace(/\*+/g, WORD),
  ];
};
