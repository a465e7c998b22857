import { nonce } from '../../../lab/model/nonce.js';
import { judge, scripted } from '../../scenario/evidence.js';
import { writeMcpServer } from '../../scenario/mcp-server.js';
import type { Definition } from '../shared/definition.js';
import { withTrials } from '../shared/shared-turns.js';

export const mcp: Definition<'mcp'> = withTrials({
  name: 'mcp',
  meaning: 'A turn can be given MCP servers',
  evidence: "A server's tool is offered in the first request, is called, and its result reaches the model",
  needs: 'mcpServers',
  trials({ adapter, redirect, outside }) {
    const { name, command, args, tool, answer } = writeMcpServer(outside);
    const text = nonce();
    // Only a call can put these two nonces together, which is the control.
    const result = `${answer} ${text}`;
    return {
      options: {
        mcpServers: { [name]: { command, args } },
        ...(adapter.features.includes('scopedRules') && { policy: { [`mcp:${name}`]: 'allow' as const } }),
      },
      calls: [scripted(redirect, 'mcp')(name, tool, { text })],
      judge: (turn) =>
        judge(
          turn,
          // A vendor that has the model look tools up names just the tool, or just its server.
          [
            [tool, name].some((word) => turn.requests[0]?.holds(word)),
            'The tool is not offered in the first request.',
          ],
          [turn.sent(result), "The tool's result did not reach the model."],
        ),
    };
  },
});
