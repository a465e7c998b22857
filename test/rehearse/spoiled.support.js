import { claudeCode, codex } from '../../src/public/adapters.ts';

const dropFlag = (flag) => ({
  args: `(args) => args.filter((arg, at) => arg !== '${flag}' && args[at - 1] !== '${flag}')`,
});

export const rewrite = (stream, from, to) => ({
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
export const SPOILERS = [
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
