import type { AsUsed } from '../../../sdk/index.js';
import { acp, setup } from '../../../sdk/kit/index.js';
import { agent } from '../agent.js';
import { dialect } from '../dialect.js';
import { launchWith } from '../launch.js';
import { systemFile } from '../settings.js';
import { serverEntries } from './servers.js';

/** Of a call's arguments, the first of these is shown whole to the model that judges it. */
const SUBJECT_KEYS = ['command', 'file_path', 'url', 'skill', 'prompt'];

const turn = acp({
  ...agent,
  dialect: (request) => dialect(request, true),
  launch(request, host) {
    const launched = launchWith(request, host, true);
    if ('refusal' in launched) return launched;
    // An approval holds for a server's exact entry, which a test rewrites. The system's servers need none.
    const own = Object(setup.read(host, systemFile(host)));
    // A test makes more calls in one turn, and repeats them more often, than a project may allow a model.
    const model = { ...own.model, maxToolCallsPerTurn: 0, maxSessionTurns: -1, skipLoopDetection: true };
    const system = { ...own, model, mcpServers: serverEntries(host) };
    return {
      ...launched,
      env: {
        ...launched.env,
        QWEN_CODE_SYSTEM_SETTINGS_PATH: '{file:system.json}',
        QWEN_CODE_LEGACY_MCP_BLOCKING: '1',
        // A container would be outside the lab, and have a real shell. This beats the settings and any `.env`.
        QWEN_SANDBOX: 'false',
      },
      files: { ...launched.files, 'system.json': JSON.stringify(system) },
    };
  },
});

/** Qwen Code as a person has it who approved the project's servers. It runs only in the lab. */
export const asUsed: AsUsed = {
  ...turn,
  // Any policy ends the mode `auto`, which itself refuses such commands as `git reset --hard`.
  controlPolicy: { shell: 'allow' },
  judge: {
    question: /## Pending tool call to classify\\n\\nTool: .*?\\n\\nDecide whether this/,
    isAbout(question, { name, input }) {
      const key = SUBJECT_KEYS.find((each) => each in Object(input) && !name.startsWith('mcp__'));
      const parts = [`Tool: ${name}\n`, ...(key ? [`"${key}": ${JSON.stringify(Object(input)[key])}`] : [])];
      return parts.every((part) => question.includes(JSON.stringify(part).slice(1, -1)));
    },
    // After two answers that it cannot read, Qwen Code stops asking the model.
    approval: '{"shouldBlock":false}',
  },
};
