import { relative } from 'node:path';
import type { FoundSetup, SetupPlace } from '../../../sdk/index.js';
import { parts } from '../../../sdk/kit/index.js';
import type { Brand } from '../brand.js';
import { readPermissions } from './entries.js';
import { readKeys } from './keys.js';
import { isDisabled, lastValue, layersOf, openPlace } from './layers.js';
import { readPlugins } from './plugins.js';
import { readRules } from './rules.js';
import { readSandbox } from './sandbox.js';
import { readServers } from './servers.js';
import { readInstructions, readSkills } from './texts.js';

export function readSetup(brand: Brand, where: SetupPlace): FoundSetup {
  const place = openPlace(brand, where);
  const [plugins, servers, skills] = [readPlugins(place), readServers(place), readSkills(place)];
  const [instructions, sandbox] = [readInstructions(place), readSandbox(place)];
  const builtIn = [...brand.agents, 'general', 'explore', 'title', 'summary', 'compaction'];
  const defined = [...new Map(place.agents.map((layer) => [layer.agent, layer])).values()]
    .filter(({ agent }) => !builtIn.includes(agent) && agent !== place.main)
    .map(({ source, path, agent }) => ({ file: source.file, line: source.lineOf(path), name: agent }));
  const isSubagent = ({ name }: { name: string }): boolean =>
    !isDisabled(place, name) && lastValue(layersOf(place, name), 'mode') !== 'primary';
  const agent = ['general', 'explore', ...defined.filter(isSubagent).map(({ name }) => name)].filter(
    (name) => !isDisabled(place, name),
  );
  const names = { mcp: servers.servers.map(({ name }) => name), skill: skills.names, agent };
  const rules = readRules(readPermissions(place), { ...place, names });
  const files = [...place.configs, ...place.ignores, ...place.agents].map(({ source }) => source.file);
  const found = {
    files: [...new Set([...files, ...plugins.files, ...servers.files])],
    rules: rules.rules,
    agentModes: rules.agentModes,
    hooks: plugins.hooks,
    servers: servers.servers,
    sandboxes: sandbox.sandboxes,
    instructions: instructions.instructions,
    texts: skills.texts,
    helpers: [
      ...defined.filter(isSubagent).map((each) => ({ ...each, kind: 'agent' as const })),
      ...skills.helpers,
    ],
    others: [
      ...readKeys(place),
      ...[rules, plugins, servers, sandbox, instructions, skills].flatMap(({ others = [] }) => others),
      ...parts.grouped(
        'other agents',
        defined.filter((each) => !isSubagent(each)),
        'They are switched off, or are for a person to choose',
      ),
    ],
  };
  // A fork loads the original's config too, and both load other agents' instructions and skills.
  const isOwn = (file: string): boolean => relative(where.top, file).includes(brand.name);
  return { ...found, ownFiles: [...found.files, ...found.others.map(({ file }) => file)].filter(isOwn) };
}
