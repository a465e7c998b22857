// The lists of tools and servers in the settings, which Gemini CLI turns into rules.

import * as z from 'zod';
import type { KeyPath, PolicyDecision, SetupFile } from '../../../sdk/index.js';
import { fields, parts, setup } from '../../../sdk/kit/index.js';
import { mcpName, SHELL, TOOLS, toolMeant } from '../tools.js';
import { type Entry, namesTool, type Place } from './entry.js';
import { ofTool, patternsOf } from './examples.js';
import { readPrefix } from './policy-rule.js';

const LISTS: [name: string, decision: PolicyDecision, priority: number][] = [
  ['tools.exclude', 'deny', 400],
  ['tools.confirmationRequired', 'ask', 350],
  ['tools.allowed', 'allow', 300],
  ['tools.core', 'allow', 250],
  // Gemini CLI no longer reads this one.
  ['excludeTools', 'deny', 0],
];
const IN_A_POLICY = 'in a policy file that policyPaths names';

export const listAt = (source: SetupFile, path: KeyPath): string[] =>
  fields.listOf(z.string()).parse(parts.valueAt(source, path));

export function readLists(source: SetupFile, place: Place): Entry[] {
  const items = LISTS.flatMap(([list, decision, priority]) =>
    listAt(source, list.split('.')).map((item, at) => ({
      file: source.file,
      line: source.lineOf([...list.split('.'), at]),
      text: item,
      decision,
      priority,
      ...readItem(source.file, list, item, decision, place),
    })),
  );
  return [...items, ...whatListsLeaveOut(source, place), ...ofServers(source, place)];
}

function readItem(
  file: string,
  list: string,
  item: string,
  decision: PolicyDecision,
  place: Place,
): Pick<Entry, 'examples' | 'matches' | 'defect' | 'patterns' | 'undo'> {
  const [, name = item, scope] = /^([\w-]+)\((.*)\)$/s.exec(item) ?? [];
  const tool = toolMeant(name);
  const replace = (title: string, others: string[]): Entry['undo'] =>
    setup.change(file, title, (source) => setup.replace(source, list.split('.'), item, others));
  const { text: _, ...read } =
    scope !== undefined && tool === SHELL
      ? readPrefix(scope, decision, place)
      : {
          text: '',
          examples: ofTool(tool, place),
          matches: () => true,
          patterns: patternsOf(tool),
          defect: undefined,
        };
  const dead = (reason: string, instead?: string): ReturnType<typeof readItem> => ({
    ...read,
    ...(scope !== undefined && tool !== SHELL && { examples: 'It matches nothing.', patterns: undefined }),
    matches: undefined,
    defect: { reason, instead },
  });
  if (scope !== undefined && decision !== 'allow')
    return dead(
      `In ${list}, Gemini CLI takes no command in brackets.`,
      tool === SHELL
        ? `a [[rule]] with commandPrefix = ${JSON.stringify(read.patterns?.[0]?.pattern ?? scope)}, ${IN_A_POLICY}`
        : undefined,
    );
  if (list === 'excludeTools') return dead('Gemini CLI no longer reads excludeTools.', 'tools.exclude');
  // It knows a tool by the name of its class where it registers tools, and the shell by that anywhere.
  const isKnown =
    tool === name || name === 'ShellTool' || (name.endsWith('Tool') && list === 'tools.exclude');
  if (!isKnown || read.defect?.instead) {
    const instead = scope === undefined ? tool : `${tool}(${read.defect?.instead ?? scope})`;
    const reason = (isKnown && read.defect?.reason) || `The rules of Gemini CLI know no tool ${name}.`;
    return {
      ...read,
      matches: undefined,
      defect: { reason, instead, mend: replace(`write ${item} as ${instead}`, [instead]) },
    };
  }
  // To take a tool from tools.core would remove it.
  const asking =
    scope === undefined && Object.values(TOOLS).flat().includes(tool)
      ? setup.change(file, `have ${tool} ask`, (source) =>
          setup.add(source, ['tools', 'confirmationRequired'], tool),
        )
      : undefined;
  return {
    ...read,
    matches: (call) => namesTool(tool, call) && Boolean(read.matches?.(call)),
    undo:
      list === 'tools.allowed'
        ? replace(`remove ${item} from ${list}`, [])
        : list === 'tools.core'
          ? asking
          : undefined,
  };
}

/** `tools.core` is meant to deny all else. `tools.allowed` is not, and does so once it names a command. */
function whatListsLeaveOut(source: SetupFile, place: Place): Entry[] {
  const at = (list: string): Pick<Entry, 'file' | 'line'> => ({
    file: source.file,
    line: source.lineOf(['tools', list]),
  });
  const allowed = listAt(source, ['tools', 'allowed']);
  const namesCommands = allowed.some((item) => /^(run_shell_command|ShellTool)\(/.test(item));
  const narrowed: Entry = {
    ...at('allowed'),
    text: 'each command that tools.allowed does not name',
    decision: 'ask',
    priority: 290,
    examples: ofTool(SHELL, place),
    matches: ({ name }) => name === SHELL,
    defect: {
      reason: 'Once tools.allowed names a command, Gemini CLI denies all others, and does not ask.',
      instead: `a [[rule]] with commandPrefix for each, ${IN_A_POLICY}`,
    },
  };
  const unlisted: Entry = {
    ...at('core'),
    text: 'each tool that tools.core does not name',
    decision: 'deny',
    priority: 240,
    examples: ofTool('*', place),
    matches: () => true,
    patterns: [],
  };
  return [
    ...(namesCommands && !allowed.includes(SHELL) ? [narrowed] : []),
    ...(Array.isArray(parts.valueAt(source, ['tools', 'core'])) ? [unlisted] : []),
  ];
}

function ofServers(source: SetupFile, place: Place): Entry[] {
  const { file } = source;
  const entry = (
    path: KeyPath,
    text: string,
    tool: string,
    rest: Pick<Entry, 'decision' | 'priority' | 'undo'>,
  ): Entry => ({
    file,
    line: source.lineOf(path),
    text,
    examples: ofTool(tool, place),
    matches: (call) => namesTool(tool, call),
    ...rest,
  });
  return place.servers.flatMap((server) => {
    const [own, all] = [['mcpServers', server], `mcp_${server}_*`];
    const undo = setup.change(file, `take the trust from the server ${server}`, (now) =>
      setup.remove(now, [...own, 'trust']),
    );
    return [
      ...listAt(source, [...own, 'excludeTools']).map((tool, at) =>
        entry([...own, 'excludeTools', at], `${server}/${tool}`, mcpName(server, tool), {
          decision: 'deny',
          priority: Number.POSITIVE_INFINITY,
        }),
      ),
      ...(parts.valueAt(source, [...own, 'trust']) === true
        ? [
            entry([...own, 'trust'], `the trusted server ${server}`, all, {
              decision: 'allow',
              priority: 200,
              undo,
            }),
          ]
        : []),
      ...(listAt(source, ['mcp', 'allowed']).includes(server)
        ? [entry(['mcp', 'allowed'], `${server} in mcp.allowed`, all, { decision: 'allow', priority: 100 })]
        : []),
    ];
  });
}
