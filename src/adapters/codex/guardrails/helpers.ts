import { basename, dirname, join, resolve } from 'node:path';
import type { FoundSetup, Host, SetupFile, SetupPart, SetupRule, SetupText } from '../../../sdk/index.js';
import { json, setup } from '../../../sdk/kit/index.js';
import { allBut, entriesOf, keysPart, partAt, settingIn, settingOf } from './layers.js';

const MAX_DEPTH = 5;

type Helper = NonNullable<FoundSetup['helpers']>[number];

/** The files below a folder, but not below one whose own files `isWhole` accepts. */
export function filesBelow(host: Host, folder: string, isWhole = (_: string) => false, depth = 0): string[] {
  const names = host.listFolder(folder).filter((name) => !/^(\.|node_modules$)/.test(name));
  const found = names.filter(isWhole);
  if (found.length > 0 || depth > MAX_DEPTH) return found.map((name) => join(folder, name));
  return names.flatMap((name) => {
    const path = join(folder, name);
    return host.listFolder(path).length > 0 ? filesBelow(host, path, isWhole, depth + 1) : path;
  });
}

const opened = (host: Host, file: string): SetupText[] => setup.find(host, [dirname(file)], [basename(file)]);

export function readSkills(
  host: Host,
  folders: string[],
): { helpers: Helper[]; texts: SetupText[]; others: SetupPart[] } {
  const isSkill = (name: string): boolean => /^skill\.md$/i.test(name);
  const files = json.firstOfEach(
    folders
      .flatMap((folder) =>
        ['.agents', '.codex'].flatMap((name) => filesBelow(host, join(folder, name, 'skills'), isSkill)),
      )
      .filter((file) => isSkill(basename(file))),
    (file) => host.realPath(file),
  );
  const texts = files.filter((file) => basename(file) === 'SKILL.md').flatMap((file) => opened(host, file));
  const headOf = (text: string): string => /^---\r?\n(.*?)^---/ms.exec(text)?.[1] ?? '';
  const nameOf = ({ file, text }: SetupText): string =>
    /^name:[ \t]*["']?(.+?)["']?\s*$/m.exec(headOf(text))?.[1] ?? basename(dirname(file));
  const limited = texts.filter(({ text }) => /^(hooks|allowed-tools):/m.test(headOf(text)));
  return {
    texts,
    helpers: texts.map((skill) => ({ file: skill.file, line: 1, kind: 'skill', name: nameOf(skill) })),
    others: [
      ...files
        .filter((file) => basename(file) !== 'SKILL.md')
        .map((file) =>
          partAt({ file, line: 1 }, `the skill ${basename(dirname(file))}`, {
            reason: `Codex does not load a skill from ${basename(file)}.`,
            instead: 'SKILL.md',
          }),
        ),
      ...limited
        .slice(0, 1)
        .map(({ file }) =>
          partAt(
            { file, line: 1 },
            'the hooks and allowed-tools of skills',
            'They are for other CLIs, and do nothing in Codex.',
          ),
        ),
    ],
  };
}

/** The models whose tools start a subagent as harn's scripted model does (0.177.3). */
const COLLABORATES = /^gpt-([6-9]|5\.6-(sol|terra)|daybreak)/;

function obstacleIn(configs: SetupFile[]): string | undefined {
  if (settingOf(configs, 'features', 'multi_agent_v2')?.value === true) return undefined;
  if (settingOf(configs, 'agents', 'enabled')?.value === false) return 'The config switches subagents off.';
  const model = settingOf(configs, 'model')?.value;
  return model === undefined || COLLABORATES.test(String(model))
    ? undefined
    : `harn cannot start a subagent under the model ${model}.`;
}

/** The subagents that the config declares, and those in `.codex/agents`. Codex itself warns of one that is malformed. */
export function readAgents(
  host: Host,
  folders: string[],
  configs: SetupFile[],
): { helpers: Helper[]; texts: SetupText[]; rules: SetupRule[]; others: SetupPart[] } {
  const names = new Map<string, string | undefined>();
  for (const file of folders.flatMap((folder) => filesBelow(host, join(folder, '.codex/agents'))))
    if (file.endsWith('.toml')) names.set(file, undefined);
  for (const config of configs)
    for (const [name] of entriesOf(settingIn(config, 'agents'))) {
      const path = settingIn(config, 'agents', name, 'config_file')?.value;
      if (typeof path === 'string') names.set(resolve(dirname(config.file), path), name);
    }
  const obstacle = obstacleIn(configs);
  const roles = [...names].flatMap(([file, declared]) =>
    opened(host, file)
      .map(setup.open)
      .map((role) => ({
        role,
        name: String(settingIn(role, 'name')?.value ?? declared ?? basename(file, '.toml')),
      })),
  );
  const started = obstacle ? [] : roles;
  return {
    texts: roles.map(({ role: { file, text } }) => ({ file, text })),
    helpers: started.map(({ role, name }) => ({ file: role.file, line: 1, kind: 'agent', name })),
    rules: started.flatMap(({ role, name }): SetupRule[] => {
      const mode = settingIn(role, 'sandbox_mode');
      if (mode?.value !== 'read-only') return [];
      return [
        {
          file: mode.file,
          line: mode.line,
          text: `sandbox_mode = "read-only" of the subagent ${name}`,
          decision: 'deny',
          example: { kind: 'write', subject: join(host.cwd, 'example'), in: name, byCommand: true },
          defect: { reason: "Codex gives a subagent its parent's sandbox, whatever its own file says." },
        },
      ];
    }),
    others: roles.flatMap(({ role, name }) => {
      if (obstacle) return partAt({ file: role.file, line: 1 }, `the subagent ${name}`, obstacle);
      const keys = allBut(
        settingIn(role),
        /^(name|description|developer_instructions|nickname_candidates|model(_\w+)?)$/,
      );
      return keysPart(
        keys.filter(({ value }) => value !== 'read-only'),
        'harn starts the subagent, and does not try this setting of it.',
      );
    }),
  };
}
