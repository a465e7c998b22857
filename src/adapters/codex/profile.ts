import type { Profile } from '../../sdk/index.js';
import { claims } from '../../sdk/kit/index.js';

const { partial, supported } = claims;

export const profile: Profile = {
  id: 'codex',
  displayName: 'Codex',
  binary: 'codex',
  installHint: 'Install it with: npm install -g @openai/codex',
  loginHint: 'Log in with: codex login',
  effortValues: ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'],
  verified: { date: '2026-12-25', version: '0.177.3' },
  billingVariables: ['CODEX_API_KEY', 'CODEX_ACCESS_TOKEN', 'OPENAI_API_KEY'],
  capabilities: {
    invocation: supported('A prompt has at most 1,048,576 characters.'),
    modelSelection: supported(),
    effortSelection: supported('Not every model takes every level; the service decides.'),
    maxTurns: partial(
      "Codex has no cap, so harn interrupts it after the last round; subagents' rounds count too. One more request may start, and is cancelled.",
    ),
    finalResult: supported(),
    sessionId: supported(),
    cost: partial('Codex reports tokens but no money.'),
    toolEvidence: partial(
      'Inside a code-mode script, Codex does not report a command that its sandbox stops at once.',
    ),
    policyMapping: partial(
      'Ask for web is refused. ' +
        'With ask or deny for edit, or allow or ask for shell, the other of the two is denied unless it is named.',
    ),
    filesystemPolicyProjection: supported(
      ".git stays read-only and commands have no network. Allow rules stay inside the sandbox, and only the turn's own MCP servers start. " +
        'Resuming such a session in Codex itself needs its --sandbox flag.',
    ),
    interruption: supported('Codex lets a command run on; harn ends it.'),
    streaming: supported(),
    steering: supported(),
    resume: supported(),
    images: supported(),
    contextTelemetry: supported(),
    preCompactionSignal: supported(),
    postCompactionSignal: supported(),
    compaction: supported(),
    structuredOutput: supported(
      'Codex gets a strict copy of the schema; the answer is validated against the original.',
    ),
    errorClassification: supported(),
    instructions: supported('A resumed conversation also keeps the instructions that it had before.'),
    projectInstructions: supported('It reads AGENTS.md, and not CLAUDE.md.'),
    mcp: supported('Codex runs a tool that its server marks as read-only without asking.'),
    scopedRules: supported(
      'Rules reach Codex through a hook, so its hooks must be on. With an allow for commands, every command and edit that no rule allows is denied. ' +
        'Without a sandbox, a read rule sees only the paths that a command names.',
    ),
    hooks: supported(
      'Codex skips a hook until both the project and the hook are trusted. One that fails lets the call run.',
    ),
    hermetic: partial(
      'Codex has no switch, so harn gives it another home. A login in the keyring cannot follow it there, and is refused.',
    ),
    ephemeral: supported(),
    fork: supported(),
    spendCap: partial(
      'Codex has no cap and reports no money, so harn stops it, and a money budget needs prices in the config.',
    ),
    multiPrompt: supported(),
    promptCaching: supported(),
    subagents: supported(),
  },
};
