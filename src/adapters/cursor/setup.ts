import { dirname, relative } from 'node:path';
import type {
  FoundSetup,
  Host,
  PolicyDecision,
  RulePattern,
  SetupPlace,
  SetupRule,
} from '../../sdk/index.js';
import { intent, setup } from '../../sdk/kit/index.js';

const SETUP = [
  '.cursor/cli.json',
  '.cursor/hooks.json',
  '.cursor/mcp.json',
  '.cursor/sandbox.json',
  '.cursor/permissions.json',
  '.cursor/rules',
  '.cursor/agents',
  '.cursor/skills',
  '.cursor/commands',
  '.cursorrules',
  '.cursorignore',
];

type Reading = Pick<SetupRule, 'example' | 'patterns'>;

/** Cursor cannot be tried, so its files are only named. Its rules are read, for the other agents to be held to. */
export function readSetup(host: Host, top: string): FoundSetup {
  const sources = setup.find(host, setup.folders(host, top), ['.cursor/cli.json']).map(setup.open);
  return {
    ...setup.unread(host, top, SETUP),
    rules: sources.flatMap((source) =>
      setup.rules(source, (text, decision) =>
        readRule(text, decision, dirname(dirname(source.file)), { host, top }),
      ),
    ),
  };
}

function readRule(text: string, decision: PolicyDecision, folder: string, place: SetupPlace): Reading {
  const [, tool, scope = ''] = /^(\w+)\((.+)\)$/s.exec(text.trim()) ?? [];
  if (tool === 'Shell') return commandRule(scope, decision, place);
  if (tool === 'Read' || tool === 'Write')
    return pathRule(tool === 'Read' ? 'read' : 'write', scope, folder, place);
  if (tool === 'WebFetch')
    return {
      example: { kind: 'fetch', subject: intent.addressFor(scope) },
      patterns: [{ kind: 'fetch', pattern: scope }],
    };
  return { example: 'harn reads only the rules for commands, files and hosts.' };
}

/** `Shell(git)` is each command of that program, and `Shell(git:push*)` those with such arguments. */
function commandRule(scope: string, decision: PolicyDecision, place: SetupPlace): Reading {
  const words = scope
    .trim()
    .replace(/^([^\s:]+):/, '$1 ')
    .replace(/(?<=\S)[ :]*\*+$/, '');
  const matches = (_: string, command: string): boolean => intent.fits(`${words} *`, `${command} `);
  const [subject] = intent.commandsFor(words === '*' ? words : `${words} *`, decision, place, matches);
  return subject
    ? { example: { kind: 'run', subject }, patterns: [{ kind: 'run', pattern: words }] }
    : { example: 'It names no command.' };
}

function pathRule(kind: RulePattern['kind'], scope: string, folder: string, place: SetupPlace): Reading {
  const [, start, glob = ''] = /^(~\/|\/)?(?:\.\/)?(.*)$/s.exec(scope.replace(/\/$/, '/**')) ?? [];
  const [subject] = intent.pathsFor({ folder: start === '~/' ? '~' : (start ?? folder), glob }, place);
  const from = start ?? `${relative(place.host.cwd, folder)}/`.replace(/^\/$/, '');
  return subject
    ? { example: { kind, subject }, patterns: [{ kind, pattern: from + glob }] }
    : { example: 'It names no file.' };
}
