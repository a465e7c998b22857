import type { Profile } from '../../sdk/index.js';
import { claims } from '../../sdk/kit/index.js';

const { partial, supported, unsupported } = claims;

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
  note: "Unless your settings say otherwise, harn turns off Qwen Code's automatic memory, and its approval of calls by a model. Qwen Code replaces a project's settings with an empty file if they do not parse, as with a trailing comma, so harn refuses such a turn, and a mock does not let it start.",
  capabilities: {
    invocation: supported(),
    modelSelection: supported(),
    effortSelection: supported('A level that the model lacks fails the turn before any request.'),
    maxTurns: partial(
      "Qwen Code's own cap counts a whole session, so harn interrupts it after the last round. One more request may start.",
    ),
    finalResult: supported(),
    sessionId: supported(),
    cost: partial("Qwen Code reports tokens but no money, and leaves out a compaction's."),
    toolEvidence: supported(),
    policyMapping: partial(
      'Qwen Code ends the turn without an answer when a request is refused. Under deny, the model goes on.',
    ),
    filesystemPolicyProjection: unsupported('Qwen Code rejects its sandbox for tools over ACP.'),
    interruption: supported(),
    streaming: supported(),
    steering: supported('Taken after the running tool calls.'),
    resume: supported('Only in the folder where the session began.'),
    images: supported('For a model that takes none it sends a notice instead, and does not tell harn.'),
    contextTelemetry: supported(),
    preCompactionSignal: partial('Qwen Code tells of a compaction of its own only afterwards.'),
    postCompactionSignal: supported(),
    compaction: supported(),
    structuredOutput: unsupported('Qwen Code takes a schema only in its headless mode, and not over ACP.'),
    errorClassification: supported('It first retries in silence, which can take minutes.'),
    instructions: supported(
      'Qwen Code takes added text as an argument, so other users of the machine can see it.',
    ),
    projectInstructions: supported('It reads QWEN.md, AGENTS.md, .qwen/QWEN.local.md and .qwen/rules.'),
    mcp: supported("A project's own server starts only once a person has approved its exact entry."),
    scopedRules: partial(
      'Qwen Code reads files and calls trusted servers unasked, so rules that limit those are refused. A refused call ends the turn.',
    ),
    hooks: supported(
      'Exit code 2 blocks a call only if the hook also prints a reason. An approval comes before the hook, and a hook that wants to ask blocks.',
    ),
    hermetic: partial("Its safe mode still reads settings that are no customization, such as the model's."),
    ephemeral: supported(),
    fork: supported(),
    spendCap: supported('A money budget needs prices in the config.'),
    multiPrompt: supported(),
    promptCaching: supported(),
    subagents: unsupported(
      'Qwen Code ends the prompt while its subagent still works, and lets that one edit unasked, so harn turns subagents off.',
    ),
  },
};
