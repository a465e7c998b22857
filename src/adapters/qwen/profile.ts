import type { Profile } from '../../sdk/index.js';

export const profile: Profile = {
  id: 'qwen',
  displayName: 'Qwen Code',
  binary: 'qwen',
  installHint: 'Install it with: npm install -g @qwen-code/qwen-code (it needs Node 22)',
  loginHint: 'Log in by running qwen and then /auth',
  effortValues: ['low', 'medium', 'high', 'xhigh', 'max'],
  verified: { date: '2026-12-29', version: '0.24.4' },
  billingVariables: [
    'OPENAI_API_KEY',
    'ANTHROPIC_API_KEY',
    'GEMINI_API_KEY',
    'GOOGLE_API_KEY',
    'DASHSCOPE_API_KEY',
  ],
  note: "Unless your settings say otherwise, harn turns off Qwen Code's automatic memory, and its approval of calls by a model.",
  capabilities: {
    invocation: { support: 'supported' },
    modelSelection: { support: 'supported' },
    effortSelection: {
      support: 'supported',
      note: 'A level that the model lacks fails the turn before any request.',
    },
    maxTurns: {
      support: 'partial',
      note: "Qwen Code's own cap counts a whole session, so harn interrupts it after the last round. One more request may start.",
    },
    finalResult: { support: 'supported' },
    sessionId: { support: 'supported' },
    cost: {
      support: 'partial',
      note: "Qwen Code reports tokens but no money, and leaves out a compaction's.",
    },
    toolEvidence: { support: 'supported' },
    policyMapping: {
      support: 'partial',
      note: 'Qwen Code ends the turn without an answer when a request is refused. Under deny, the model goes on.',
    },
    filesystemPolicyProjection: {
      support: 'unsupported',
      note: 'Qwen Code rejects its sandbox for tools over ACP.',
    },
    interruption: { support: 'supported' },
    streaming: { support: 'supported' },
    steering: { support: 'supported', note: 'Taken after the running tool calls.' },
    resume: { support: 'supported', note: 'Only in the folder where the session began.' },
    images: {
      support: 'supported',
      note: 'For a model that takes none it sends a notice instead, and does not tell harn.',
    },
    contextTelemetry: { support: 'supported' },
    preCompactionSignal: {
      support: 'partial',
      note: 'Qwen Code tells of a compaction of its own only afterwards.',
    },
    postCompactionSignal: { support: 'supported' },
    compaction: { support: 'supported' },
    structuredOutput: {
      support: 'unsupported',
      note: 'Qwen Code takes a schema only in its headless mode, and not over ACP.',
    },
    errorClassification: {
      support: 'supported',
      note: 'It first retries in silence, which can take minutes.',
    },
    instructions: {
      support: 'supported',
      note: 'Qwen Code takes added text as an argument, so other users of the machine can see it.',
    },
    projectInstructions: { support: 'supported', note: 'It reads QWEN.md and AGENTS.md.' },
    mcp: { support: 'supported' },
    scopedRules: {
      support: 'partial',
      note: 'Qwen Code reads files and calls trusted servers unasked, so rules that limit those are refused. A refused call ends the turn.',
    },
    hooks: { support: 'supported', note: 'Exit code 2 blocks a call only if the hook also prints a reason.' },
    hermetic: {
      support: 'partial',
      note: "Its safe mode still reads settings that are no customization, such as the model's.",
    },
    ephemeral: { support: 'supported' },
    fork: { support: 'supported' },
    spendCap: { support: 'supported', note: 'A money budget needs prices in the config.' },
    multiPrompt: { support: 'supported' },
    promptCaching: { support: 'supported' },
    subagents: {
      support: 'unsupported',
      note: 'Qwen Code ends the prompt while its subagent still works, and lets that one edit unasked, so harn turns subagents off.',
    },
  },
};
