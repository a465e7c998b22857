// What stands between the parentheses of a rule, by its tool.
import { join } from 'node:path';
import type {
  Meant,
  Mistake,
  PolicyDecision,
  RuleExample,
  RulePattern,
  SetupPlace,
} from '../../../sdk/index.js';
import { intent } from '../../../sdk/kit/index.js';
import { commandsIn, locate, matchesCommand, matchesHost, matchesPath } from './matching.js';

export interface Place extends SetupPlace {
  /** The names of the project's MCP servers, subagents and skills. */
  names: Record<'mcp' | 'agent' | 'skill', readonly string[]>;
}

/** An empty scope is that of a rule for the whole tool. */
export interface ScopeReader {
  /** Gives a sentence if there is nothing to try. */
  meant(scope: string, decision: PolicyDecision, place: Place): Meant | string;
  examples(scope: string, decision: PolicyDecision, place: Place): RuleExample[];
  covers(scope: string, example: RuleExample, decision: PolicyDecision, place: Place): boolean;
  /** A sound scope, in no vendor's syntax. */
  pattern?(scope: string): RulePattern;
}

const COMMAND_MISTAKES: Mistake[] = [
  [
    'A command is matched without the variables before it.',
    (text) => text.replace(/^(\w+=\S* +)+(?=[^\s*])/, ''),
  ],
  ['A command is matched without its quotes.', (text) => text.replace(/["']/g, '')],
];

const command: ScopeReader = {
  meant: (scope, decision, place) =>
    /^(for|while|until|if|then|else|elif|fi|do|done|case|esac)\b(?!-)/.test(scope)
      ? 'It is a piece of a loop or a condition, and no command by itself.'
      : intent.mend(intent.command(scope, decision, place), COMMAND_MISTAKES, place),
  examples: (scope, decision, place) =>
    intent
      .commandsFor(scope || '*', decision, place, (pattern, typed) =>
        // Without a star, the text itself is the best example.
        pattern.includes('*') ? matchesCommand(pattern, typed) : pattern === typed,
      )
      .map((subject) => ({ kind: 'run', subject })),
  covers: (scope, { kind, subject }, decision) =>
    kind === 'run' &&
    commandsIn(subject)[decision === 'allow' ? 'every' : 'some']((each) =>
      matchesCommand(scope || '*', each),
    ),
  pattern: (scope) => ({ kind: 'run', pattern: scope.replace(/[: ]\*$/, '') || '*' }),
};

function isFolder(text: string, { host }: SetupPlace): boolean {
  const { folder, glob } = locate(text, host);
  if (/\/$|(^|\/)\.(ssh|aws|gnupg|git)$/.test(text)) return true;
  return folder === host.cwd && host.listFolder(join(folder, glob)).length > 0;
}

const PATH_MISTAKES: Mistake[] = [
  ['A star alone covers only the files at the top of the project.', (text) => (text === '*' ? '/**' : text)],
  [
    "A folder's name covers nothing in it.",
    (text, place) => (text && isFolder(text, place) ? text.replace(/\/?$/, '/**') : text),
  ],
];

/** `kinds` are the attempts that the rule's tool makes. */
const path = (...kinds: ['read'] | ['write'] | ['write', 'edit']): ScopeReader => ({
  meant(scope, _, place) {
    if (/^\/*[A-Za-z]:[\\/]/.test(scope)) return 'It is a path on Windows.';
    return scope ? intent.mend(intent.path(scope, place), PATH_MISTAKES, place) : { meant: [''] };
  },
  examples: (scope, _, place) =>
    intent
      .pathsFor(locate(/^(\/\*\*)?$/.test(scope) ? 'src/*' : scope, place.host), place)
      .map((subject) => ({ kind: kinds[0], subject })),
  covers: (scope, { kind, subject }, _, { host }) =>
    kinds.some((each) => each === kind) && (!scope || matchesPath(scope, subject, host)),
  pattern: (scope) => ({ kind: kinds[0], pattern: scope.replace(/^\.?\//, '') || '**' }),
});

const HOST_MISTAKES: Mistake[] = [
  [
    'A host takes no wildcard, and covers those below it without one.',
    (text) => text.replace(/^domain:(\*$|\*\.)?/, ''),
  ],
];

const host: ScopeReader = {
  meant(scope, _, place) {
    const { meant, reason } = intent.host(scope);
    const found = intent.mend({ meant }, HOST_MISTAKES, place);
    return { ...found, reason: scope.includes('*') ? found.reason : reason };
  },
  examples: (scope) => [{ kind: 'fetch', subject: intent.addressFor(scope || '*') }],
  covers: (scope, { kind, subject }) => kind === 'fetch' && (!scope || matchesHost(scope, subject)),
  pattern: (scope) => ({ kind: 'fetch', pattern: scope || '*' }),
};

const BUILT_IN = { agent: ['general-purpose', 'Explore'], skill: [] };

const helper = (kind: 'agent' | 'skill'): ScopeReader => ({
  meant(scope, _, { names }) {
    if (/\w:./.test(scope)) return 'It is about a parameter of the call, which harn does not vary.';
    const known = [...BUILT_IN[kind], ...names[kind]];
    const isAll = /^\*?$/.test(scope);
    const name = isAll ? known[0] : intent.nameLike(scope, known);
    if (!name)
      return `The project has no such ${kind === 'agent' ? 'subagent' : kind} that a model may call.`;
    return { meant: [isAll ? '' : name], reason: 'A name must be spelt exactly, and takes no wildcard.' };
  },
  examples: (scope, _, { names }) => [{ kind, subject: scope || BUILT_IN[kind][0] || names[kind][0] || '' }],
  covers: (scope, example) => example.kind === kind && (!scope || scope === example.subject),
});

export const READERS: Record<string, ScopeReader | undefined> = {
  run_shell_command: command,
  read_file: path('read'),
  edit: path('write', 'edit'),
  write_file: path('write'),
  web_fetch: host,
  agent: helper('agent'),
  skill: helper('skill'),
};
