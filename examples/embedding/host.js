// A program that embeds harn: it builds its own registry, adds an adapter and benches it. No oclif is loaded, and
// none of the operator's plugins or config. Run it with: node examples/embedding/host.js
import { codex, createRegistry, runBench } from 'harn/adapters';
import { plainAgent } from './plain-agent.js';

const registry = createRegistry([codex]);
registry.register(plainAgent, { name: 'my-host', version: '1.0.0' });

const report = await runBench(registry);
for (const { adapter, dimension, verdict, basis } of report.results) {
  if (verdict !== 'unknown') console.log(`${adapter} ${dimension}: ${verdict} (${basis})`);
}
process.exitCode = report.drift ? 1 : 0;
