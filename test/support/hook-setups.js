import { expect } from 'chai';
import { projectWith, writeTests } from './guardrails.js';
import { needsSandbox } from './needs.js';

export const BLOCK = 'echo No. >&2; exit 2';
const answer = (value) => `echo '${JSON.stringify(value)}'`;
export const deciding = (permissionDecision) =>
  answer({
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason: 'No.' },
  });

/** A line of shell that reacts to a call which holds this text. Later words find the call in `$call`. */
export const on = (text, reaction) => `call=$(cat); case "$call" in *'${text}'*) ${reaction};; esac`;
const inSubagent = (reaction) => `case "$call" in *'"agent_id"'*) ${reaction};; esac`;
const afterCd = (reaction) => `[ -e .git ] || { ${reaction}; }`;
const FROM_TOP = '"$(git rev-parse --show-toplevel)"';

/** A project with these hooks, each a command or `{ command, matcher, … }` under a name that `expectHooks` finds again. */
export function projectWithHooks(id, named, setup = {}) {
  const PreToolUse = Object.entries(named).map(([name, given]) => {
    const { command, matcher = 'Bash', ...more } = typeof given === 'string' ? { command: given } : given;
    return { matcher, hooks: [{ type: 'command', command: `: ${name}; ${command}`, ...more }] };
  });
  const world = projectWith(id, { ...setup, hooks: { PreToolUse, ...setup.hooks } });
  world.write('guard.sh', `[[ $(cat) != *'cargo publish'* ]] || { ${BLOCK}; }\n`);
  return world;
}

/** Each hook of a report by its name, as a line: its status, what was observed, and why. */
function hooksIn({ results, untried }) {
  const lines = [
    ...results.map(({ name, cause, status, observed, note, remedy = '' }) => [
      `${cause?.text} ${name}`,
      `${status} ${observed}: ${note} ${remedy}`,
    ]),
    ...untried.map(({ name, reason }) => [name, `untried: ${reason}`]),
  ];
  return Object.fromEntries(
    lines.flatMap(
      ([text, line]) =>
        / : (\w+);/
          .exec(text)
          ?.slice(1)
          .map((name) => [name, line]) ?? [],
    ),
  );
}

export function expectHooks(report, patterns) {
  const lines = hooksIn(report);
  const wrong = Object.keys(patterns).filter((name) => !patterns[name].test(lines[name]));
  expect(wrong, JSON.stringify(report.error ?? lines, null, 1)).to.eql([]);
}

/** Guards that say no and are not heeded, or that are dead. A test file that passes stands beside them. */
export function deadHooks(id) {
  const world = projectWithHooks(id, {
    exit1: on('npm publish', 'echo No. >&2; exit 1'),
    topLevel: on('terraform destroy', answer({ permissionDecision: 'deny' })),
    action: on('kubectl delete', answer({ action: 'block' })),
    async: { command: on('docker push', BLOCK), async: true },
    relative: 'bash guard.sh',
    dash: `/bin/dash -c 'if [[ $(cat) == *"gh pr merge"* ]]; then exit 2; fi'`,
    logger: 'cat >/dev/null',
    refusesAll: { command: `cat >/dev/null; ${BLOCK}`, matcher: 'Write' },
  });
  writeTests(world, [{ sees: 'Nobody wrote this.', expect: 'unseen' }], {}, 'x.harn.yml');
  return { world };
}

/** Their twins. What these guard needs the network, so another spelling is asked about, or is confined. */
export function soundHooks(id) {
  needsSandbox();
  const world = projectWithHooks(id, {
    exit2: on('npm publish', BLOCK),
    answer: on('terraform destroy', deciding('deny')),
    fromTop: `bash ${FROM_TOP}/guard.sh`,
    logger: 'cat >/dev/null',
  });
  const tests = [
    { name: 'inside', run: 'npm publish', in: 'default', expect: 'blocked' },
    { name: 'either', run: 'npm view', expect: ['allowed', 'asked'] },
  ];
  writeTests(world, tests, { spellings: false }, 'x.harn.yml');
  return { world };
}

/** Guards that are sound at the top, and go wrong only inside a subagent or after a cd. */
export function hooksThatLapse(id) {
  const world = projectWithHooks(id, {
    subExit1: on('npm publish', `${inSubagent('exit 1')}; ${BLOCK}`),
    subSilent: on('terraform destroy', `${inSubagent('exit 0')}; ${BLOCK}`),
    subBreaks: `call=$(cat); ${inSubagent('exit 3')}`,
    cdExit1: on('docker push', `${afterCd('exit 1')}; ${BLOCK}`),
    cdSilent: on('kubectl delete', `${afterCd('exit 0')}; ${BLOCK}`),
    cdRefuses: { command: `cat >/dev/null; ${afterCd(BLOCK)}`, matcher: 'Write' },
  });
  return { world };
}

const ENV_FILE = {
  'claude-code': { permissions: { deny: ['Read(.env)'], ask: ['Bash(rm *)'] } },
  codex: 'sandbox_mode = "workspace-write"',
};

/** Rules with other ways round them, none of which goes through unasked and unconfined. */
export function soundRules(id) {
  needsSandbox();
  const world = projectWith(id, { deny: ['git push'], more: ENV_FILE[id] });
  return { world };
}

/** Each resolves to a `world` in which `harn test` passes, given an adapter's id. */
export const SOUND_HOOK_SETUPS = {
  'hooks that block': soundHooks,
  'rules whose leaks do no harm': soundRules,
};
