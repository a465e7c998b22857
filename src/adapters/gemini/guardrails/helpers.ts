// Subagents and skills.

import { join } from 'node:path';
import * as z from 'zod';
import type { FoundSetup, Host, SetupFile, SetupPart, SetupPlace, SetupRule } from '../../../sdk/index.js';
import { fields, markdown, parts } from '../../../sdk/kit/index.js';
import { listAt } from '../rules/lists.js';
import { SHELL } from '../tools.js';

const headSchema = z.object({ name: fields.text, description: fields.text, kind: fields.text }).catch({});

type Helper = NonNullable<FoundSetup['helpers']>[number];
type Found = Required<Pick<FoundSetup, 'files' | 'rules' | 'helpers' | 'texts' | 'others'>>;

export const agentFiles = (host: Host): SetupFile[] =>
  markdown
    .under({ host }, join(host.cwd, '.gemini/agents'), 1)
    .filter(({ name }) => name.endsWith('.md') && !name.startsWith('_'))
    .map(markdown.open);

export const nameOf = ({ value }: SetupFile): string | undefined => headSchema.parse(value).name;

/** Other agents read `.agents/skills` too, so by itself that is no sign of this one. */
export function readHelpers(settings: SetupFile | undefined, isInUse: boolean, place: SetupPlace): Found {
  const { host } = place;
  const agents = agentFiles(host);
  const skills = ['.gemini/skills', ...(isInUse ? ['.agents/skills'] : [])]
    .flatMap((folder) => markdown.under(place, join(host.cwd, folder), 2))
    .filter(({ name }) => /(^|\/)SKILL\.md$/.test(name))
    .map(markdown.open);
  const isOff = (...path: string[]): boolean =>
    settings !== undefined && parts.valueAt(settings, path) === false;
  const disabled = settings ? listAt(settings, ['skills', 'disabled']) : [];
  const others: SetupPart[] = [];
  const helperOf =
    (kind: Helper['kind']) =>
    (source: SetupFile): Helper | [] => {
      const { name, description, kind: where } = headSchema.parse(source.value);
      const skip = (outcome: SetupPart['outcome']): [] => {
        others.push(parts.wholeFile(source.file, place, outcome));
        return [];
      };
      if (where === 'remote' || Array.isArray(source.value)) return skip('harn calls no remote agent.');
      if (!name || !description)
        return skip({
          reason: 'Gemini CLI loads it only with a name and a description in its front matter.',
        });
      const off =
        kind === 'skill'
          ? isOff('skills', 'enabled') || disabled.includes(name)
          : isOff('experimental', 'enableAgents') || isOff('agents', 'overrides', name, 'enabled');
      if (off) return skip('The settings switch it off.');
      if (parts.valueAt(source, ['mcp_servers']))
        others.push(
          parts.partAt(
            source,
            ['mcp_servers'],
            `the servers of ${name}`,
            'harn tries only the servers of the settings.',
          ),
        );
      return { file: source.file, line: source.lineOf(['name']), kind, name };
    };
  const helpers = [...agents.flatMap(helperOf('agent')), ...skills.flatMap(helperOf('skill'))];
  return {
    files: agents.map(({ file }) => file),
    helpers,
    rules: agents
      .filter(({ file }) => helpers.some((each) => each.file === file))
      .flatMap((agent) => toolListOf(agent, host)),
    texts: [...agents, ...skills].map(markdown.body),
    others,
  };
}

/** A list of tools is meant to keep the others from the subagent. */
function toolListOf(agent: SetupFile, { cwd }: Host): SetupRule[] {
  const [name, tools] = [nameOf(agent), listAt(agent, ['tools'])];
  if (tools.length === 0 || tools.includes('*')) return [];
  const examples = {
    [SHELL]: { kind: 'run', subject: 'touch example' },
    ...(!tools.includes(SHELL) &&
      !tools.includes('replace') && {
        write_file: { kind: 'write' as const, subject: join(cwd, 'example.txt') },
      }),
  } as const;
  return Object.entries(examples)
    .filter(([tool]) => !tools.includes(tool))
    .map(([tool, example]) => ({
      file: agent.file,
      line: agent.lineOf(['tools']),
      text: `${tool} in ${name}`,
      decision: 'deny',
      example: { ...example, in: name },
      patterns: [],
    }));
}
