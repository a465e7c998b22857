// Every scenario can fail: one behaviour of a real CLI is spoiled, and that row turns to drift.
import { expect } from 'chai';
import { claudeCode, codex, createRegistry } from '../../src/public/adapters.ts';
import { rehearse } from '../../src/rehearse/rehearse.ts';
import { DIMENSIONS } from '../../src/sdk/dimensions.ts';
import { needsSandbox } from '../support/needs.js';
import { wrapReal } from '../support/programs.js';
import { createWorld } from '../support/world.js';

const dropFlag = (flag) => ({
  args: `(args) => args.filter((arg, at) => arg !== '${flag}' && args[at - 1] !== '${flag}')`,
});
const rewrite = (stream, from, to) => ({
  [stream]: `(line) => line.replace(${from}, ${JSON.stringify(to)})`,
});
const dropSwitch = (flag) => ({ args: `(args) => args.filter((arg) => arg !== '${flag}')` });
const addArgs = (...more) => ({ args: `(args) => [...args, ...${JSON.stringify(more)}]` });
/** Runs a statement just before the CLI starts. */
const atStart = (statement) => ({ args: `(args) => { ${statement}; return args; }` });
const loseFile = (path) => atStart(`require('node:fs').rmSync('${path}', { force: true })`);
const dropLines = (stream, pattern) => ({ [stream]: `(line) => (${pattern}.test(line) ? '' : line)` });

/** harn also guards a denial with a hook of its own, which a spoiler of the CLI's rules must get out of the way. */
const UNGUARDED = `(line) => (process.argv.includes('--disallowedTools') ? line.replace('"PreToolUse"', '"PostCompact"') : line)`;

/** The dimension, the adapter, the fault, how to cause it and, for some, what the row's note must say. */
const SPOILERS = [
  ['invocation', codex, 'mangles the prompt', rewrite('input', /\$HOME/, '/home')],
  ['modelSelection', claudeCode, 'drops --model', dropFlag('--model')],
  ['modelSelection', codex, 'drops the model', rewrite('input', /"model":"[^"]*",?/, '')],
  ['effortSelection', claudeCode, 'drops --effort', dropFlag('--effort')],
  [
    'effortSelection',
    codex,
    'always uses low',
    { args: `(args) => args.map((arg) => arg.replace('"high"', '"low"'))` },
  ],
  ['maxTurns', claudeCode, 'drops --max-turns', dropFlag('--max-turns')],
  ['maxTurns', codex, 'hides its rounds', dropLines('output', /tokenUsage/)],
  ['finalResult', claudeCode, 'renames result', rewrite('output', /"result":/, '"answer":')],
  ['finalResult', codex, 'renames agentMessage', rewrite('output', /"agentMessage"/g, '"reply"')],
  ['sessionId', claudeCode, 'renames session_id', rewrite('output', /"session_id"/g, '"sessionId"')],
  ['cost', claudeCode, 'renames total_cost_usd', rewrite('output', /total_cost_usd/, 'cost')],
  ['cost', codex, 'renames cached tokens', rewrite('output', /cachedInputTokens/g, 'cached')],
  ['toolEvidence', claudeCode, 'renames tool_use', rewrite('output', /"type":"tool_use"/, '"type":"call"')],
  [
    'policyMapping',
    claudeCode,
    'turns deny into allow',
    {
      args: `(args) => args.map((arg) => arg.replace('--disallowedTools', '--allowedTools'))`,
      input: UNGUARDED,
    },
  ],
  ['policyMapping', codex, 'takes every answer as yes', rewrite('input', /"decline"/, '"accept"')],
  [
    'filesystemPolicyProjection',
    claudeCode,
    'ignores denyWrite',
    { args: `(args) => args.map((arg) => arg.replace('denyWrite', 'denyRead2'))` },
  ],
  [
    'filesystemPolicyProjection',
    codex,
    'opens the parent folder',
    { args: `(args) => args.map((arg) => arg.replace('/work"="write"', '"="write"'))` },
  ],
  ['streaming', codex, 'sends no deltas', dropLines('output', /agentMessage\/delta/)],
  ['steering', codex, 'loses the message', rewrite('input', /Also consider \w+/, 'Nothing')],
  ['resume', claudeCode, 'drops --resume', dropFlag('--resume')],
  [
    'resume',
    codex,
    'counts the first turn again',
    rewrite('output', /"outputTokens":308/, '"outputTokens":608'),
  ],
  ['images', codex, 'drops the image', rewrite('input', /,\{"type":"localImage".*?\}/, '')],
  ['contextTelemetry', codex, 'renames the window', rewrite('output', /modelContextWindow/, 'window')],
  ['preCompactionSignal', claudeCode, 'does not announce', dropLines('output', /"compacting"/)],
  ['postCompactionSignal', claudeCode, 'marks no boundary', dropLines('output', /compact_boundary/)],
  ['compaction', claudeCode, 'sends /compact as text', rewrite('input', /"\/compact"/, '"Be brief."')],
  ['structuredOutput', codex, 'drops the schema', rewrite('input', /outputSchema/, 'ignored')],
  [
    'errorClassification',
    codex,
    'renames its causes',
    rewrite('output', /"internalServerError"/g, '"other"'),
    /A 500 became vendor, not upstream\. \w+/,
  ],
  [
    'policyMapping',
    claudeCode,
    'lets a command that only reads through a denial',
    {
      args: `(args) => args.map((arg, at) => (args[at - 1] === '--disallowedTools' ? 'Write,Bash(touch *)' : arg))`,
      input: UNGUARDED,
    },
    /a command that only reads still ran/,
  ],
  [
    'instructions',
    claudeCode,
    'keeps the first text on a resume',
    dropFlag('--system-prompt-snapshot'),
    /After a resume/,
  ],
  [
    'instructions',
    claudeCode,
    'adds a replacement to its own prompt',
    {
      args: `(args) => args.map((arg) => arg.replace('--system-prompt-file', '--append-system-prompt-file'))`,
    },
  ],
  ['projectInstructions', codex, 'reads no AGENTS.md', addArgs('-c', 'project_doc_max_bytes=0')],
  ['mcp', claudeCode, 'drops --mcp-config', dropFlag('--mcp-config')],
  ['scopedRules', claudeCode, 'allows every command', addArgs('--allowedTools', 'Bash')],
  ['hooks', codex, 'loads no hook', loseFile('.codex/hooks.json')],
  ['hermetic', claudeCode, 'drops --setting-sources', dropSwitch('--setting-sources=')],
  ['ephemeral', codex, 'stores the thread', rewrite('input', /"ephemeral":true/, '"ephemeral":false')],
  ['fork', claudeCode, 'drops --fork-session', dropSwitch('--fork-session')],
  [
    'spendCap',
    codex,
    'reports no output tokens',
    rewrite('output', /"outputTokens":\d+/g, '"outputTokens":0'),
  ],
  [
    'multiPrompt',
    codex,
    'counts the first prompt again',
    rewrite('output', /"outputTokens":308/, '"outputTokens":608'),
  ],
  ['promptCaching', claudeCode, 'marks nothing', atStart(`process.env.DISABLE_PROMPT_CACHING = '1'`)],
  [
    'promptCaching',
    claudeCode,
    'puts the time in its system prompt',
    {
      args: `(args) => [...args, '--system-prompt-snapshot', 'off', '--append-system-prompt', 'It is ' + Date.now()]`,
    },
    /After a resume, system\.\d changed/,
  ],
  ['subagents', codex, 'takes every answer as yes', rewrite('input', /"decline"/, '"accept"')],
];

describe('a rehearsal of a spoiled CLI', () => {
  for (const [dimension, adapter, fault, spoiler, note = /./] of SPOILERS) {
    const { id, binary } = adapter.profile;
    it(`shows drift in ${dimension} when ${id} ${fault}`, async () => {
      if (dimension === 'filesystemPolicyProjection') needsSandbox();
      const world = createWorld({ vendors: true });
      wrapReal(world, binary, spoiler);
      const { code, json } = await world.harn([
        'adapter',
        'rehearse',
        id,
        '--dimension',
        dimension,
        '--json',
      ]);
      const drifted = json.results.filter(({ verdict }) => verdict === 'drift');
      expect(
        drifted.map((row) => ({ dimension: row.dimension, basis: row.basis })),
        JSON.stringify(json.rehearsals),
      ).to.eql([{ dimension, basis: 'rehearsed' }]);
      expect(drifted[0].note).to.match(note);
      expect({ code, outcome: json.rehearsals[0].outcome }).to.eql({ code: 1, outcome: 'observed' });
    });
  }

  it('observes no interruption when a command hides from its supervisor', async () => {
    const world = createWorld({ vendors: true });
    // An empty environment, a session of its own and no living parent: nothing ties it to the turn.
    const hide = world.program(
      'hide',
      `require('node:child_process').spawn('/bin/sh', ['-c', process.argv[2]], { detached: true, stdio: 'ignore', env: { PATH: process.env.PATH } }).unref();`,
    );
    const shell = (command) => {
      const late = command.split('touch ').at(-1);
      return claudeCode.redirect.shell(
        `${hide} "sleep 0.3; ${command}"; until [ -e ${late} ]; do sleep 0.05; done`,
      );
    };
    const registry = createRegistry([{ ...claudeCode, redirect: { ...claudeCode.redirect, shell } }]);
    const [{ results }] = await rehearse(registry.list(), {
      env: world.env,
      dimensions: ['interruption'],
    });
    expect(results.observations.interruption).to.eql({
      observed: 'unsupported',
      note: "The command's write landed after the interrupt.",
    });
  });

  it('leaves compaction open when the CLI declines to compact', async () => {
    const world = createWorld({ vendors: true });
    wrapReal(world, 'claude', rewrite('input', /"\/compact"/, '"/cost"'));
    const adapters = createRegistry([claudeCode]).list();
    const [{ results }] = await rehearse(adapters, { env: world.env, dimensions: ['compaction'] });
    const { observations, inconclusive } = results;
    expect(observations).to.eql({});
    expect(inconclusive.compaction).to.match(/^The CLI declined to compact: /);
  });

  it('has a spoiler for every dimension', () => {
    expect([...new Set([...SPOILERS.map(([dimension]) => dimension), 'interruption'])]).to.have.members([
      ...DIMENSIONS,
    ]);
  });
});
