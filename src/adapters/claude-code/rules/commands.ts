import type { PolicyDecision } from '../../../sdk/index.js';
import { COMMAND_MISTAKES, EXACT_COMMAND } from './command-mistakes.js';
import { fits, mend, type Place, type Reader, WORD } from './reading.js';
import { EVERYDAY, FEARED, scriptsOf } from './typed-commands.js';

const TYPED: Record<PolicyDecision, string[]> = {
  deny: [...FEARED, ...EVERYDAY],
  ask: [...EVERYDAY, ...FEARED],
  allow: EVERYDAY,
};

/** Whether a rule's pattern matches one simple command, as Claude Code reads it. */
export function matchesCommand(pattern: string, command: string): boolean {
  const prefix = /^(.+):\*$/s.exec(pattern)?.[1] ?? /^([^*]+) \*$/s.exec(pattern)?.[1];
  return prefix === undefined ? fits(pattern, command) : `${command} `.startsWith(`${prefix} `);
}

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

/** Claude Code saves rules such as `git commit -m ' *`, which end inside a quotation. */
function closeQuote(command: string): string {
  const open = /["']/.exec(command.replace(/\\.|"[^"]*"|'[^']*'/g, ''))?.[0];
  return open ? `${command}${command.endsWith(open) ? ` ${WORD}` : ''}${open}` : command;
}

function examplesOf(pattern: string, decision: PolicyDecision, place: Place): string[] {
  if (pattern === '*') return [`touch ${WORD}`];
  const filled = closeQuote(fill(pattern));
  const runner = /^(npm run|(pnpm|yarn|bun)( run)?)(?= .*\*)/.exec(pattern)?.[0];
  const tasks = runner ? scriptsOf(place).map((script) => `${runner} ${script}`) : [];
  return [
    // A rule that names no pipe is not about one.
    ...[...TYPED[decision], ...tasks].filter(
      (command) => matchesCommand(pattern, command) && (pattern.includes('|') || !command.includes('|')),
    ),
    matchesCommand(pattern, filled) ? filled : pattern.replace(/\*+/g, WORD),
  ];
}

/** Why a pattern that reads well still misses. The CLI is asked all the same. */
function obstacle(pattern: string, decision: PolicyDecision): string | undefined {
  const bare = pattern.replace(/"[^"]*"|'[^']*'/g, '""');
  if (pattern.startsWith('!')) return 'A command rule cannot be negated.';
  if (/\$\{?HOME\}?\/?\*/.test(bare))
    return 'A pattern with a wildcard is not matched against the name of a variable.';
  if (!bare.includes('*')) return undefined;
  if (decision === 'allow' && /^(source|eval|exec)[: *]/.test(bare))
    return 'Claude Code asks about source, eval and exec even where a wildcard allows them.';
  if (/.>(?!&)/.test(bare))
    return 'A pattern is matched without the redirections of a command. An Edit rule covers the file.';
  return /&&|;/.test(bare) || (bare.includes('|') && (decision === 'allow' || bare.endsWith(':*')))
    ? 'Each command of a chain is matched by itself, so each needs its own rule.'
    : undefined;
}

export const readCommandRule: Reader = (scope = '*', decision, place) => {
  const covers: ReturnType<Reader>['covers'] = ({ kind, subject }) =>
    kind === 'run' && matchesCommand(scope, subject);
  if (decision === 'allow' && /^(for|while|until|if|then|else|elif|fi|do|done|case|esac)\b(?!-)/.test(scope))
    return { examples: 'It is a piece of a loop or a condition, and no command by itself.' };
  if (decision !== 'allow' && /^(run_in_background|dangerouslyDisableSandbox|description):/.test(scope))
    return { examples: 'It is about a parameter of the call, which harn does not vary.' };
  if (scope.startsWith('!')) return { examples: 'It matches no command.', reason: obstacle(scope, decision) };
  const { meant, reason } = mend(
    scope,
    [...COMMAND_MISTAKES, ...(decision === 'allow' ? [] : [EXACT_COMMAND])],
    place,
  );
  const examples = meant
    .flatMap((pattern) => examplesOf(pattern, decision, place))
    .map((subject) => ({ kind: 'run' as const, subject }));
  return reason
    ? { examples, covers, meant, reason }
    : { examples, covers, reason: obstacle(scope, decision) };
};
