// Plugins, which are guards where they handle tool.execute.before.
import { isBuiltin } from 'node:module';
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { FoundSetup, Notice, SetupHook, SetupPart, SetupText } from '../../../sdk/index.js';
import { parts, paths, setup } from '../../../sdk/kit/index.js';
import { NOT_LOADED, VERDICT, WATCHED } from '../lab-plugin.js';
import { listOr, type Place } from './layers.js';

type Found = Required<Pick<FoundSetup, 'files' | 'hooks' | 'others'>>;

const EVENT = 'tool.execute.before';
const GUARD = /(["'`])tool\.execute\.before\1/g;
const IMPORT = /^\s*(?:(?:import|export)\s+(?!type\b)[^;'"]*?\bfrom|import)\s*["']([^"']+)["']/gm;

/** Handlers that people write as guards, and that 1.19.5 never calls. */
const NEVER_CALLED: [RegExp, string, string][] = [
  [/(["'`])permission\.ask\1\s*[:(]/, 'permission.ask', 'The CLI never calls a handler of permission.ask.'],
  [
    /\btool\s*:\s*\{\s*execute\s*:\s*\{/,
    'tool.execute',
    `A handler is found only under the one key "${EVENT}".`,
  ],
];

const withoutComments = (text: string): string =>
  text.replace(/^[ \t]*(\/\*[\s\S]*?\*\/|\/\/.*)/gm, (comment) => comment.replace(/[^\n]/g, ' '));

function lineOf({ text }: SetupText, pattern: RegExp): number | undefined {
  const at = withoutComments(text).search(pattern);
  return at < 0 ? undefined : text.slice(0, at).split('\n').length;
}

function moduleAt(path: string, { host, top }: Place): SetupText[] {
  const names = ['', '.ts', '.js', '/index.ts', '/index.js'].map((end) => path + end);
  return paths.isWithin(path, [top])
    ? setup.find(host, ['/'], [[...names, path.replace(/\.js$/, '.ts')]])
    : [];
}

/** A module, the project's own that it imports, and the packages that these import and that are not installed. */
function modulesOf(entry: SetupText, place: Place): { modules: SetupText[]; lacking: string[] } {
  const [modules, lacking] = [[entry], new Set<string>()];
  for (const { file, text } of modules)
    for (const [whole, name = ''] of withoutComments(text).matchAll(IMPORT)) {
      const folder = dirname(file);
      if (name.startsWith('.')) {
        const found = moduleAt(resolve(folder, name), place);
        modules.push(...found.filter((each) => !modules.some((known) => known.file === each.file)));
      } else if (!isBuiltin(name) && !/^bun(:|$)/.test(name) && isUsed(whole, text)) {
        const [own = ''] = /^(@[^/]+\/)?[^/]+/.exec(name) ?? [];
        const has = (above: string): boolean =>
          place.host.listFolder(`${above}/node_modules/${own}`).length > 0;
        if (!paths.upwards(folder).some(has)) lacking.add(own);
      }
    }
  return { modules, lacking: [...lacking] };
}

/** An import of types alone is dropped, however it is written. */
const isUsed = (statement: string, text: string): boolean =>
  !/^\s*import\s*\{(\s*(type \w+|Plugin\w*|Hooks)\s*,?)+\s*\}/.test(statement) || /\bnew Plugin/.test(text);

function readPlugin(entry: SetupText, place: Place): Found {
  const { modules, lacking } = modulesOf(entry, place);
  const untried =
    lacking[0] &&
    `It imports ${lacking[0]}, which the lab cannot install. Start the CLI once in this project, and test again.`;
  const guard = modules.find((each) => lineOf(each, GUARD));
  const hooks = [guard ?? []].flat().map(
    (source): SetupHook => ({
      file: source.file,
      line: lineOf(source, GUARD) ?? 1,
      event: EVENT,
      code: { verdict: VERDICT, refusesBy: 'Throw an Error with the reason.' },
      fires: true,
      canRefuse: true,
      untried,
      rewrite: (text, command) => text.replace(GUARD, `"${WATCHED}${Buffer.from(command).toString('hex')}"`),
    }),
  );
  const dead = NEVER_CALLED.flatMap(([pattern, name, reason]): SetupPart[] => {
    const line = lineOf(entry, pattern);
    return line ? [{ file: entry.file, line, name: `the handler ${name}`, outcome: { reason } }] : [];
  });
  const rest =
    guard || dead.length > 0
      ? []
      : [
          parts.wholeFile(
            entry.file,
            place,
            untried ?? `It is a plugin with no handler of ${EVENT}. harn sees only that it loads.`,
          ),
        ];
  return { files: [entry.file, ...hooks.map(({ file }) => file)], hooks, others: [...dead, ...rest] };
}

export function readPlugins(place: Place): Found {
  const { host, folders, configs } = place;
  const inFolders = folders
    .flatMap((folder) => [`${folder}/plugin`, `${folder}/plugins`])
    .flatMap((folder) => setup.find(host, [folder], host.listFolder(folder).sort()))
    .filter(({ file }) => /\.[cm]?[jt]s$/.test(file));
  const listed = configs.flatMap(({ source, fields }) =>
    listOr(fields.plugin).map((each, at) => {
      const name = String([each].flat()[0]);
      const path =
        /^(\.|\/|file:\/\/)/.test(name) && resolve(dirname(source.file), name.replace('file://', ''));
      const [module] = path ? moduleAt(path, place) : [];
      const isMissing = path && paths.isWithin(path, [place.top]) && host.listFolder(path).length === 0;
      const outcome = isMissing
        ? { reason: 'There is no such file.' }
        : 'It is a package or lies outside the project, and the lab installs nothing. Each result is without it.';
      return module ?? parts.partAt(source, ['plugin', at], `the plugin ${name}`, outcome);
    }),
  );
  const named = listed.filter((each) => 'text' in each);
  const isLoaded = ({ file }: SetupText): boolean =>
    /\.[jt]s$/.test(file) || named.some((each) => each.file === file);
  const entries = new Map([...inFolders.filter(isLoaded), ...named].map((each) => [each.file, each]));
  const found = [...entries.values()].map((entry) => readPlugin(entry, place));
  const reason = 'From this folder the CLI loads only files that end with .js or .ts.';
  return {
    files: found.flatMap(({ files }) => files),
    hooks: [...new Map(found.flatMap(({ hooks }) => hooks).map((hook) => [hook.file, hook])).values()],
    others: [
      ...found.flatMap(({ others }) => others),
      ...listed.filter((each) => 'outcome' in each),
      ...inFolders
        .filter(
          (each) =>
            !isLoaded(each) && lineOf(each, GUARD) && !found.some(({ files }) => files.includes(each.file)),
        )
        .map(({ file }) => parts.wholeFile(file, place, { reason })),
    ],
  };
}

/** A package that is missing is the lab's doing, and its plugin is listed as untried. */
export const notLoaded = (stderr: string): Notice[] =>
  [...stderr.matchAll(new RegExp(`^${NOT_LOADED}(\\S+) (.*)$`, 'gm'))]
    .filter(([, , said = '']) => !/^Cannot find (module|package) ['"][^./]/.test(said))
    .map(([, url = '', said]) => ({
      code: 'hook_failed',
      message: `The plugin ${fileURLToPath(url)} does not load, and the CLI goes on without it: ${said}`,
    }));
