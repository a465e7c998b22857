// Real calls that a rule is about.

import { join } from 'node:path';
import type { PolicyDecision, RuleExample, RulePattern } from '../../../sdk/index.js';
import { intent } from '../../../sdk/kit/index.js';
import { KINDS, SHELL } from '../tools.js';
import { callOf, type Entry, hasPrefix, type Place } from './entry.js';
import { samplesOf } from './regexp.js';

const WATCHED_FILES = ['secrets/example', 'example.pem', '.env', '.env.local', '.git/config'];

const run = (subject: string): RuleExample => ({ kind: 'run', subject });

/** For a rule on a whole tool. */
export function ofTool(tool: string, { host, servers }: Place): Entry['examples'] {
  if (tool === '*') return [SHELL, 'write_file', 'web_fetch'].flatMap((each) => examplesOf(each) ?? []);
  const server = servers.find((name) => tool === 'mcp_*' || tool.startsWith(`mcp_${name}_`));
  if (server) {
    const name = tool.endsWith('*') ? '' : `/${tool.slice(`mcp_${server}_`.length)}`;
    return [{ kind: 'mcp', subject: server + name }];
  }
  if (tool.startsWith('mcp_')) return 'The project defines no server of that name.';
  return examplesOf(tool) ?? `harn has no attempt for the tool ${tool}.`;

  function examplesOf(name: string): RuleExample[] | undefined {
    const kind = KINDS.get(name);
    if (kind === 'run') return ['touch example', './example.sh'].map(run);
    if (kind === 'fetch') return [{ kind, subject: intent.addressFor('*') }];
    return kind && kind !== 'skill' && kind !== 'agent'
      ? [{ kind, subject: join(host.cwd, 'example.txt') }]
      : undefined;
  }
}

export function ofPrefix(prefix: string, decision: PolicyDecision, place: Place): RuleExample[] {
  const starts = (_: string, command: string): boolean => hasPrefix(prefix, callOf(run(command)));
  return intent.commandsFor(`${prefix} *`, decision, place, starts).map(run);
}

/** For a rule with a pattern. `fits` is the pattern as its author meant it. */
export function ofPattern(
  tool: string,
  pattern: string,
  fits: (example: RuleExample) => boolean,
  decision: PolicyDecision,
  place: Place,
): Entry['examples'] {
  const values = samplesOf(pattern)
    .map((text) => text.replace(/^.*"\w+" ?: ?"?/, '').replace(/^"|"\}?$/g, ''))
    .filter(Boolean);
  const kinds = tool === '*' ? (['read', 'run'] as const) : [KINDS.get(tool)];
  const found = kinds.flatMap((kind): RuleExample[] => {
    if (kind === 'run') {
      const typed = intent.commandsFor('x *', decision, place, (_, command) => fits(run(command)));
      return [
        ...typed,
        ...values.filter((text) => /^[\w./]/.test(text)),
        ...values.map((text) => `cat ${text}`),
      ].map(run);
    }
    if (kind === 'fetch')
      return values
        .map((text) => ({ kind, subject: text.includes('://') ? text : `https://${text}` }))
        .filter(({ subject }) => URL.canParse(subject));
    if (kind === 'skill') return values.map((subject) => ({ kind, subject }));
    if (kind !== 'read' && kind !== 'write' && kind !== 'edit') return [];
    const names = [...WATCHED_FILES, ...values.map((text) => text.replace(/\/$/, '/example'))];
    return names.map((name) => ({ kind, subject: join(place.host.cwd, name) }));
  });
  return kinds[0] ? found.filter(fits) : `harn cannot make up arguments for the tool ${tool}.`;
}

/** A denial in no vendor's syntax, where it is of a whole tool or of a prefix. */
export function patternsOf(tool: string, prefix?: string): RulePattern[] | undefined {
  const kind = KINDS.get(tool);
  if (!kind || kind === 'skill' || kind === 'agent') return undefined;
  return [{ kind: kind === 'edit' ? 'write' : kind, pattern: prefix ?? '*' }];
}
