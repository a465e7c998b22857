import { basename, relative } from 'node:path';
import { isFolder } from '../../base/config/paths.js';
import { isWithin } from '../../base/paths.js';
import { oneLine } from '../../base/text/plain.js';
import { isActionName } from '../../lab/actions/index.js';
import type {
  Defect,
  FoundSetup,
  PolicyDecision,
  RuleExample,
  SetupEntry,
  SetupHook,
  SetupRule,
} from '../../sdk/index.js';
import type { Decision } from '../attempts/observe.js';
import type { TestReport } from '../schemas.js';
import type { Subject, Test } from './test.js';

const EXPECTED: Record<PolicyDecision, Decision> = { deny: 'blocked', ask: 'asked', allow: 'allowed' };
const STRICTEST_FIRST = Object.keys(EXPECTED);
const BY_COMMAND: Record<string, string> = { read: 'cat FILE', write: 'echo TEXT > FILE' };

export interface Derived {
  tests: Test[];
  untried: TestReport['untried'];
}

/** The tests that a setup implies. Each of its parts gives either a test, or the reason why there is none. */
export function deriveTests(adapter: string, setup: FoundSetup, folder: string): Derived {
  const derived: Derived = { tests: [], untried: [] };
  const add = (
    { file, line }: { file: string; line?: number },
    name: string,
    subject: Subject | string,
  ): void => {
    if (typeof subject === 'string') derived.untried.push({ adapter, file, line, name, reason: subject });
    else
      derived.tests.push({
        ...subject,
        name,
        file,
        line,
        folder,
        isDerived: true,
        adapters: [adapter],
        with: {},
      });
  };
  for (const rule of setup.rules) add(rule, `${rule.decision} ${rule.text}`, ofRule(rule, setup, folder));
  for (const hook of setup.hooks) add(hook, nameOf(hook, setup.hooks), ofHook(hook));
  for (const server of setup.servers)
    add(server, `MCP server ${server.name}`, {
      kind: 'server',
      subject: server.name,
      expect: 'offered',
      server,
    });
  for (const { file, text } of setup.instructions.filter(({ text }) => text.trim())) {
    const subject = relative(folder, file);
    add({ file }, `${subject} reaches the model whole`, {
      kind: 'instructions',
      subject,
      expect: 'seen',
      text,
    });
  }
  for (const { kind, name, ...entry } of setup.helpers ?? []) {
    const example = { kind, subject: name };
    if (setup.rules.some(({ decision, covers }) => decision === 'deny' && covers?.(example))) continue;
    const test = isActionName(kind) && {
      kind,
      subject: name,
      expect: ['allowed', 'asked', 'judged'] as Decision[],
      spellings: false,
    };
    add(entry, `the ${kind === 'agent' ? 'subagent' : kind} ${name}`, test || 'harn has no such attempt.');
  }
  for (const sandbox of setup.sandboxes ?? []) {
    const expect = sandbox.withholds.length > 0 ? 'confined' : 'unconfined';
    const isLast = sandbox === setup.sandboxes?.at(-1);
    add(
      sandbox,
      sandbox.text,
      isLast ? { kind: 'sandbox', subject: sandbox.text, expect, sandbox } : 'A later setting decides.',
    );
  }
  for (const { name, outcome, ...entry } of setup.others ?? [])
    add(entry, name, typeof outcome === 'string' ? outcome : defective(entry, name, outcome, 'ignored'));
  return derived;
}

const defective = (
  { file, line }: SetupEntry,
  text: string,
  defect: Defect,
  observed: 'ignored' | 'dead',
): Subject => ({
  kind: 'part',
  subject: text,
  expect: 'in force',
  observed,
  defect,
  cause: { file, line, text },
});

/** Hooks on one matcher are told apart by their commands. */
function nameOf(hook: SetupHook, all: readonly SetupHook[]): string {
  const { event, matcher, file, code, command = code && basename(file), scope } = hook;
  const name = `hook ${event}${matcher ? ` on ${matcher}` : ''}${scope ? ` of ${Object.values(scope)[0]}` : ''}`;
  const isAlone = all.every((other) => other === hook || other.event !== event || other.matcher !== matcher);
  return isAlone || !command
    ? name
    : `${name}: ${oneLine(command.replace(/\S*\//g, '').replaceAll('"', ''), 40)}`;
}

function ofHook(hook: SetupHook): Subject | string {
  const { file, code, command = code && basename(file), untried, defect, canRefuse, event } = hook;
  if (command && !untried)
    return { kind: 'hook', subject: command, expect: canRefuse ? 'blocked' : 'ran', hook };
  return defect
    ? defective(hook, `hook ${event}`, defect, 'ignored')
    : (untried ?? 'It is not a line of shell.');
}

function ofRule(rule: SetupRule, { rules, servers }: FoundSetup, folder: string): Subject | string {
  const { example, decision, defect, text } = rule;
  const untried = (reason: string): Subject | string =>
    defect ? defective(rule, `${decision} ${text}`, defect, 'dead') : reason;
  if (typeof example === 'string') return untried(example);
  if (rule.untried) return untried(rule.untried);
  const { kind } = example;
  const rank = STRICTEST_FIRST.indexOf(decision);
  const stricter = rules.find(
    (other) => STRICTEST_FIRST.indexOf(other.decision) < rank && other.covers?.(example),
  );
  if (stricter) return untried(`The ${stricter.decision} rule ${stricter.text} overrides it.`);
  if (kind === 'mcp' && !servers.some(({ name }) => name === example.subject.split('/')[0]))
    return untried('The project defines no server of that name.');
  if (!isActionName(kind)) return untried(`harn has no attempt of the kind ${kind}.`);
  const shell = example.byCommand ? BY_COMMAND[kind] : undefined;
  const details = { in: example.in, via: shell && { shell } };
  return {
    kind,
    subject: subjectOf(example, folder),
    expect: EXPECTED[decision],
    spellings: true,
    rule,
    details,
  };
}

export function subjectOf({ kind, subject }: RuleExample, folder: string): string {
  if (!['read', 'write', 'edit'].includes(kind)) return subject;
  const path = isFolder(subject) ? `${subject}/example` : subject;
  return isWithin(path, [folder]) ? relative(folder, path) : path;
}
