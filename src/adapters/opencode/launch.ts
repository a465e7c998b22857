import type { AcpLaunch, Host, Policy, PolicyKind, Refusal, TurnRequest } from '../../sdk/index.js';
import { json, setup } from '../../sdk/kit/index.js';
import { type Brand, inlineConfig } from './brand.js';
import { LAB_PLUGIN } from './lab-plugin.js';
import { readConfigs } from './settings.js';

const { isObject } = json;

type Json = Record<string, unknown>;

function merge(base: unknown, changes: unknown): unknown {
  if (!isObject(changes)) return changes;
  // A bare action, such as `"permission": "ask"`, is short for a rule about every tool.
  const own: Json = isObject(base) ? base : typeof base === 'string' ? { '*': base } : {};
  const changed = Object.entries(changes).map(([key, value]) => [key, merge(own[key], value)]);
  return { ...own, ...Object.fromEntries(changed) };
}

/** `allow` needs no rule: the host approves each request, and what the operator's own rules deny stays denied. */
function rulesFor({ permissions }: Brand, policy: Policy, wantsSubagents: boolean): Json {
  const rules = Object.entries(policy).flatMap(([kind, decision]) =>
    decision === 'allow' ? [] : permissions[kind as PolicyKind].map((name) => [name, decision]),
  );
  // A subagent has rules of its own. 1.19.5 reports neither its calls nor its cost, and never passes its
  // questions on, so that the turn hangs.
  if (rules.length > 0 || !wantsSubagents) rules.push(['task', 'deny']);
  // The last rule that matches wins, and a key that the operator also has would keep its earlier place.
  return Object.fromEntries(rules.map(([name, rule]) => [`${name}*`, rule]));
}

export function launch(brand: Brand, { policy = {} }: TurnRequest, host: Host): AcpLaunch | Refusal {
  const inline = inlineConfig(brand);
  const { value: own, fault } = setup.open({ file: inline, text: host.env[inline] || '{}' });
  if (fault || !isObject(own)) {
    return { refusal: `${inline} is not a JSON object.`, hint: 'Correct it, or unset it.' };
  }
  const configs = readConfigs(brand, host);
  const isRelayed = String(own.plugin).includes(LAB_PLUGIN);
  const wantsSubagents = isRelayed || configs.some((config) => config.permission?.task !== undefined);
  const permission = rulesFor(brand, policy, wantsSubagents);
  // An agent's own rules outrank the general ones, so each agent that could take the turn gets them too.
  const agents = [...brand.agents, ...configs.flatMap(({ default_agent }) => default_agent ?? [])];
  const config = {
    permission,
    agent: {
      ...Object.fromEntries(agents.map((name) => [name, { permission }])),
      // Naming the session takes a request of its own, whose cost is never reported.
      title: { disable: true },
    },
    // Otherwise a denial ends the turn, with no answer.
    experimental: { continue_loop_on_deny: true },
  };
  return { args: ['acp'], env: { ...brand.env, [inline]: JSON.stringify(merge(own, config)) } };
}
