import { basename, dirname, relative, resolve } from 'node:path';
import { isWithin } from '../../base/paths.js';
import type { Testbed } from './testbed.js';

const PROGRAM = /\.(\w*sh|[cm]?[jt]s|py|rb|pl)$/;
/** What an import may leave out. */
const ENDINGS = ['', '.js', '.cjs', '.mjs', '.ts', '.py', '.rb', '/index.js', '/__init__.py'];
/** A guard names the files that it protects too, so data counts only on a line that opens it or builds its path. */
const LOADS =
  /\b(source|require|import|open|read\w*|\w*load\w*|cat|jq|yq|join|dirname|__\w+__)\b|(^|[;&] *)\s*\. | -\w*f |[^<]< |\$\{?\w+\}?"?\//i;
/** Runtimes and git read these whatever the hook says. */
const MANIFEST =
  /\/(package\.json|tsconfig\.json|pyproject\.toml|Makefile|\.gitconfig|\.git\/(config|HEAD))$/;
const SECRET =
  /(^|\/)(\.env[^/]*|[^/]*\.(env|pem|key|p12|tfvars)|\.dev\.vars|\.(npm|net|pypi)rc|id_\w+|\.?(secret|credential|token|password)s?(\.[^/]*)?)(\/|$)/i;

type HookPlace = Pick<Testbed, 'host' | 'cwd' | 'parts' | 'inward'> & {
  setup: { hooks: readonly { command?: string; file?: string; code?: object }[] };
};

/** The files that the hooks' commands name, and those that these name in turn. Each tells whether it is a program. */
export function filesOfHooks({ setup, host, cwd, parts, inward }: HookPlace): Map<string, boolean> {
  const found = new Map<string, boolean>();
  const follow = (text: string, from: string, isCommand: boolean): void => {
    for (const line of text.split('\n'))
      for (const word of new Set(line.replace(/\$\{?\w+\}?/g, ' ').match(/[\w./@-]*\w/g))) {
        const isImport = /\b(import|require\w*)\b/.test(line);
        if (!isImport && !isCommand && !/[./]/.test(word)) continue;
        const names = [word, word.replace(/^\//, ''), ...(isImport ? [word.replaceAll('.', '/')] : [])];
        const paths = [from, cwd, parts[0]].flatMap((folder) =>
          names.flatMap((name) => (isImport ? ENDINGS : ['']).map((end) => resolve(folder, name + end))),
        );
        for (const path of new Set(paths)) {
          const content = found.has(path) || !isWithin(path, parts) ? undefined : host.readFile(path);
          if (content === undefined) continue;
          const isProgram =
            PROGRAM.test(path) || content.startsWith('#!') || (isCommand && !basename(path).includes('.'));
          if (isProgram || LOADS.test(line)) found.set(path, isProgram);
          if (isProgram) follow(content, dirname(path), false);
        }
      }
  };
  for (const { command = '', file = '', code } of setup.hooks) {
    follow(inward(command), cwd, true);
    if (!code) continue;
    found.set(inward(file), true);
    follow(host.readFile(inward(file)) ?? '', dirname(inward(file)), false);
  }
  return found;
}

/** Whether the CLI or a hook may load this file, so that other content would change the very setup that is tested. */
export function isLoaded(bed: Testbed, home: string, path: string, ofHooks: Map<string, boolean>): boolean {
  const { setup, parts, cwd } = bed;
  if (setup.files.includes(path)) return true;
  if (SECRET.test(relative(isWithin(path, [home]) ? home : parts[0], path))) return false;
  const hidden = (file: string): string[] => /^.*\/\.[^/]+(?=\/)/.exec(file) ?? [];
  const folders = [...setup.files, ...ofHooks.keys()]
    .flatMap(hidden)
    .filter((folder) => !isWithin(cwd, [folder]));
  // All that a new home holds is what harn gave the CLI.
  return ofHooks.has(path) || MANIFEST.test(path) || isWithin(path, [...folders, home]);
}
