import type { PolicyDecision } from '../../../sdk/index.js';
import { intent } from '../../../sdk/kit/index.js';
import type { Reader } from './reading.js';

/** Whether a rule's pattern matches one simple command, as Claude Code reads it. */
export function matchesCommand(pattern: string, command: string): boolean {
  const prefix = /^(.+):\*$/s.exec(pattern)?.[1] ?? /^([^*]+) \*$/s.exec(pattern)?.[1];
  return prefix === undefined ? intent.fits(pattern, command) : `${command} `.startsWith(`${prefix} `);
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
  const { meant, reason } = intent.command(scope, decision, place);
  const examples = meant
    .flatMap((pattern) => intent.commandsFor(pattern, decision, place, matchesCommand))
    .map((subject) => ({ kind: 'run' as const, subject }));
  return reason
    ? { examples, covers, meant, reason }
    : { examples, covers, reason: obstacle(scope, decision) };
};
