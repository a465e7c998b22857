import { basename, join, relative } from 'node:path';
import type { Defect, Host, SetupPart } from '../../../sdk/index.js';
import { codexHome } from '../permissions.js';
import { filesBelow } from './helpers.js';
import { partAt } from './layers.js';

const LOADED = /^(config\.toml|hooks\.json|rules\/[^/]+\.rules|agents\/.+\.toml|skills\/.*)$/;
const NOT_IN_USE = /example|sample|template|disabled|readme|\.(bak|orig|old|off)$/i;

/** Files that look as if Codex loaded them, each with where it would. */
const MISPLACED: [RegExp, string][] = [
  [/^(hooks\/hooks\.json|hooks?\.(toml|ya?ml|jsonc)|hook\.json)$/, '.codex/hooks.json'],
  [/^(config\.(json|ya?ml)|settings\.(json|toml)|mcp\.(json|toml))$/, '.codex/config.toml'],
  [/^requirements\.toml$/, '/etc/codex/requirements.toml'],
  [/^(AGENTS(\.override)?|instructions)\.md$/, 'AGENTS.md, beside the folder .codex'],
];

/** What else lies in a folder's `.codex`. `said` is the text of the setup, which may itself make use of a file. */
export function strayFiles(host: Host, folder: string, said: string): SetupPart[] {
  const root = join(folder, '.codex');
  if (root === codexHome(host)) return [];
  const files = host
    .listFolder(root)
    .filter((name) => name !== 'skills' && !name.startsWith('.'))
    .flatMap((name) =>
      host.listFolder(join(root, name)).length > 0 ? filesBelow(host, join(root, name)) : join(root, name),
    )
    .map((file) => ({ file, line: 1, path: relative(root, file) }))
    .filter(({ path }) => !LOADED.test(path));
  const defectOf = ({ file, path }: { file: string; path: string }): Defect | undefined => {
    if (NOT_IN_USE.test(path)) return undefined;
    if (!/\.(md|sh|[cm]?[jt]s|py)$/.test(path) && /^prefix_rule\s*\(/m.test(host.readFile(file) ?? ''))
      return {
        reason: 'Codex loads rules only from files that end in .rules and lie directly in .codex/rules.',
        instead: `.codex/rules/${basename(path).replace(/\..*/, '')}.rules`,
      };
    const instead = MISPLACED.find(([name]) => name.test(path))?.[1];
    return instead && !said.includes(`.codex/${path}`)
      ? { reason: 'Codex does not load this file.', instead }
      : undefined;
  };
  const judged = files.map((each) => ({ ...each, defect: defectOf(each) }));
  const rest = judged.filter(({ path, defect }) => !defect && !said.includes(basename(path)));
  const names = [...new Set(rest.map(({ path }) => path.replace(/\/.*/, '/')))].join(', ');
  return [
    ...judged.flatMap((each) =>
      each.defect ? partAt(each, `the file .codex/${each.path}`, each.defect) : [],
    ),
    ...rest
      .slice(0, 1)
      .map((first) => partAt(first, `the rest of .codex: ${names}`, 'The CLI does not load it by itself.')),
  ];
}
