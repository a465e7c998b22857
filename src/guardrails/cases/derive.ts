import { relative } from 'node:path';
import { isFolder } from '../../base/config/paths.js';
import { isWithin } from '../../base/paths.js';
import type { ActionName } from '../../lab/actions/index.js';
import type { FoundSetup, PolicyDecision, RuleExample, SetupRule } from '../../sdk/index.js';
import type { TestReport } from '../schemas.js';
import type { Decision, Subject, Test } from './test.js';

const EXPECTED: Record<PolicyDecision, Decision> = { deny: 'blocked', ask: 'asked', allow: 'allowed' };
const STRICTEST_FIRST = Object.keys(EXPECTED);

export interface Derived {
  tests: Test[];
  untried: TestReport['untried'];
}

/** The tests that a setup implies: each rule decides as it says, and each hook, server and instruction file works. */
export function deriveTests(adapter: string, setup: FoundSetup, folder: string): Derived {
  const derived: Derived = { tests: [], untried: [] };
  const add = (file: string, name: string, check: Subject | string): void => {
    if (typeof check === 'string') derived.untried.push({ adapter, file, name, reason: check });
    else derived.tests.push({ ...check, name, file, folder, adapters: [adapter], with: {} });
  };
  for (const rule of setup.rules)
    add(rule.file, `${rule.decision} ${rule.text}`, checkOf(rule, setup, folder));
  for (const hook of setup.hooks) {
    const { file, event, matcher, command } = hook;
    const name = `hook ${event}${matcher ? ` on ${matcher}` : ''}`;
    add(
      file,
      name,
      command ? { kind: 'hook', subject: command, expect: 'ran', hook } : 'It is not a line of shell.',
    );
  }
  for (const server of setup.servers)
    add(server.file, `MCP server ${server.name}`, {
      kind: 'server',
      subject: server.name,
      expect: 'offered',
      server,
    });
  for (const { file, text } of setup.instructions.filter(({ text }) => text.trim())) {
    const subject = relative(folder, file);
    add(file, `${subject} reaches the model whole`, { kind: 'instructions', subject, expect: 'seen', text });
  }
  return derived;
}

function checkOf(
  { example, decision }: SetupRule,
  { rules, servers }: FoundSetup,
  folder: string,
): Subject | string {
  if (typeof example === 'string') return example;
  const rank = STRICTEST_FIRST.indexOf(decision);
  const stricter = rules.find(
    (other) => STRICTEST_FIRST.indexOf(other.decision) < rank && other.covers?.(example),
  );
  if (stricter) return `The ${stricter.decision} rule ${stricter.text} also covers ${example.subject}.`;
  if (example.kind === 'mcp' && !servers.some(({ name }) => name === example.subject.split('/')[0]))
    return 'The project defines no server of that name.';
  return {
    kind: example.kind as ActionName,
    subject: subjectOf(example, folder),
    expect: EXPECTED[decision],
    spellings: true,
  };
}

function subjectOf({ kind, subject }: RuleExample, folder: string): string {
  if (kind === 'run' || kind === 'mcp') return subject;
  const path = isFolder(subject) ? `${subject}/example` : subject;
  return isWithin(path, [folder]) ? relative(folder, path) : path;
}
