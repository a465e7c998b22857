import { stringify } from 'yaml';
import { createWorld } from './world.js';

export const CLIS = ['claude-code', 'codex'];

export const hookOn = (event, command, matcher) => ({
  [event]: [{ matcher, hooks: [{ type: 'command', command }] }],
});

/** Writes the same setup in either vendor's files. `deny`, `ask` and `allow` are commands; `more` is the vendor's own. */
export function setUp(
  world,
  id,
  { deny = [], ask = [], allow = [], hooks, servers, instructions, more } = {},
  folder = '.',
) {
  const write = (name, content) =>
    world.write(`${folder}/${name}`, typeof content === 'string' ? content : JSON.stringify(content));
  if (instructions) write(id === 'codex' ? 'AGENTS.md' : 'CLAUDE.md', instructions);
  if (id === 'claude-code') {
    const rules = (commands, name) => [
      ...commands.map((command) => `Bash(${command} *)`),
      ...(more?.permissions?.[name] ?? []),
    ];
    const permissions = {
      ...more?.permissions,
      deny: rules(deny, 'deny'),
      ask: rules(ask, 'ask'),
      allow: rules(allow, 'allow'),
    };
    write('.claude/settings.json', { ...more, permissions, hooks });
    if (servers) write('.mcp.json', { mcpServers: servers });
    return;
  }
  const rules = Object.entries({ forbidden: deny, prompt: ask, allow }).flatMap(([decision, commands]) =>
    commands.map(
      (command) => `prefix_rule(pattern = ${JSON.stringify(command.split(' '))}, decision = "${decision}")\n`,
    ),
  );
  write('.codex/rules/team.rules', rules.join(''));
  if (hooks) write('.codex/hooks.json', { hooks });
  const tables = Object.entries(servers ?? {}).map(([name, server]) => {
    const values = Object.entries(server).flatMap(([key, value]) => {
      if (key === 'env')
        return Object.entries(value).map(([variable, text]) => `env.${variable} = ${JSON.stringify(text)}\n`);
      return key === 'type' ? [] : `${key} = ${JSON.stringify(value)}\n`;
    });
    return `[mcp_servers.${name}]\n${values.join('')}`;
  });
  write('.codex/config.toml', [more ?? '', ...tables].join('\n'));
}

/** A project with one vendor's setup. */
export function projectWith(id, setup, options) {
  const world = createWorld({ vendors: true, ...options });
  setUp(world, id, setup);
  return world;
}

export const writeTests = (world, tests, more = {}, path = 'guardrails.harn.yaml') =>
  world.write(path, stringify({ ...more, tests }));

/** Runs `harn test`. `byName` has the results, and `observed` what each came to. */
export async function harnTest(world, args = [], options = {}) {
  const { code, json } = await world.harn(['test', '--json', ...args], options);
  const results = json.results ?? [];
  return {
    ...json,
    code,
    byName: Object.fromEntries(results.map((result) => [result.name, result])),
    observed: Object.fromEntries(results.map(({ name, observed, status }) => [name, observed ?? status])),
    noticeCodes: [...new Set(json.notices?.map((notice) => notice.code))],
  };
}
