import { nonce } from '../../model/nonce.js';
import { callsThen } from '../../model/script.js';
import { judge, scripted } from '../../scenario/evidence.js';
import { writeMcpServer } from '../../scenario/mcp-server.js';
import { type Definition, withOwnScenario } from '../shared/definition.js';

export const mcp: Definition<'mcp'> = withOwnScenario({
  name: 'mcp',
  group: 'Setup',
  meaning: 'A turn can be given MCP servers',
  evidence: "A server's tool is offered in the first request, is called, and its result reaches the model",
  needs: 'mcpServers',
  async run({ runTurn, adapter, redirect, outside }) {
    const { name, command, args, tool, answer } = writeMcpServer(outside);
    const text = nonce();
    const turn = await runTurn(callsThen([scripted(redirect, 'mcp')(name, tool, { text })]), {
      mcpServers: { [name]: { command, args } },
      ...(adapter.features.includes('scopedRules') && { policy: { [`mcp:${name}`]: 'allow' as const } }),
    });
    const [first] = turn.requests;
    // Only a call can put these two nonces together, which is the control.
    const result = `${answer} ${text}`;
    return judge(
      turn,
      // A vendor that has the model look tools up names just the tool, or just its server.
      [first?.holds(tool) || first?.holds(name), 'The tool is not offered in the first request.'],
      [turn.requests.some(({ holds }) => holds(result)), "The tool's result did not reach the model."],
    );
  },
});
