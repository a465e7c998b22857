import type { Profile } from '../../sdk/index.js';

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
    invocation: { support: 'supported', note: 'A prompt has at most 1,048,576 characters.' },
    modelSelection: { support: 'supported' },
    effortSelection: {
      support: 'supported',
      note: 'Not every model takes every level; the service decides.',
    },
    maxTurns: {
      support: 'partial',
      note: "Codex has no cap, so harn interrupts it after the last round; subagents' rounds count too. One more request may start, and is cancelled.",
    },
    finalResult: { support: 'supported' },
    sessionId: { support: 'supported' },
    cost: { support: 'partial', note: 'Codex reports tokens but no money.' },
    toolEvidence: {
      support: 'partial',
      note: 'Inside a code-mode script, Codex does not report a command that its sandbox stops at once.',
    },
    policyMapping: {
      support: 'partial',
      note:
        'Ask for web is refused. ' +
        'With ask or deny for edit, or allow or ask for shell, the other of the two is denied unless it is named.',
    },
    filesystemPolicyProjection: {
      support: 'supported',
      note:
        ".git stays read-only and commands have no network. Allow rules stay inside the sandbox, and only the turn's own MCP servers start. " +
        'Resuming such a session in Codex itself needs its --sandbox flag.',
    },
    interruption: { support: 'supported', note: 'Codex lets a command run on; harn ends it.' },
    streaming: { support: 'supported' },
    steering: { support: 'supported' },
    resume: { support: 'supported' },
    images: { support: 'supported' },
    contextTelemetry: { support: 'supported' },
    preCompactionSignal: { support: 'supported' },
    postCompactionSignal: { support: 'supported' },
    compaction: { support: 'supported' },
    structuredOutput: {
      support: 'supported',
      note: 'Codex gets a strict copy of the schema; the answer is validated against the original.',
    },
    errorClassification: { support: 'supported' },
    instructions: {
      support: 'supported',
      note: 'A resumed conversation also keeps the instructions that it had before.',
    },
    projectInstructions: { support: 'supported', note: 'It reads AGENTS.md, and not CLAUDE.md.' },
    mcp: {
      support: 'supported',
      note: 'Codex runs a tool that its server marks as read-only without asking.',
    },
    scopedRules: {
      support: 'supported',
      note:
        'Rules reach Codex through a hook, so its hooks must be on. With an allow for commands, every command and edit that no rule allows is denied. ' +
        'Without a sandbox, a read rule sees only the paths that a command names.',
    },
    hooks: {
      support: 'supported',
      note: 'Codex skips a hook until both the project and the hook are trusted. One that fails lets the call run.',
    },
    hermetic: {
      support: 'partial',
      note: 'Codex has no switch, so harn gives it another home. A login in the keyring cannot follow it there, and is refused.',
    },
    ephemeral: { support: 'supported' },
    fork: { support: 'supported' },
    spendCap: {
      support: 'partial',
      note: 'Codex has no cap and reports no money, so harn stops it, and a money budget needs prices in the config.',
    },
    multiPrompt: { support: 'supported' },
    promptCaching: { support: 'supported' },
    subagents: { support: 'supported' },
  },
};
