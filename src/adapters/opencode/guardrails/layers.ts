// The files that make up a config, in the order in which the CLI merges them.
import type { KeyPath, SetupFile, SetupPlace, SetupText } from '../../../sdk/index.js';
import { json, markdown, parts, setup } from '../../../sdk/kit/index.js';
import type { Brand } from '../brand.js';

/** A config file, or the part of a file that defines one agent. */
export interface Layer {
  source: SetupFile;
  path: KeyPath;
  fields: Record<string, unknown>;
  agent?: string;
}

export interface Place extends SetupPlace {
  brand: Brand;
  /** Its own folders that hold something. */
  folders: string[];
  configs: Layer[];
  /** Lists of paths to leave alone, as the rules that the CLI makes of them. */
  ignores: Layer[];
  agents: (Layer & { agent: string })[];
  /** The agent that takes a turn. */
  main: string;
}

export const { listOr, objectOr } = json;

export const isMarkdown = ({ file }: { file: string }): boolean => file.endsWith('.md');

export const isJson = ({ file }: { file: string }): boolean => /\.jsonc?$/.test(file);

const layerAt = (source: SetupFile, path: KeyPath): Layer => ({
  source,
  path,
  fields: objectOr(parts.valueAt(source, path)),
});

function ignoreLayer(source: SetupText): Layer {
  const lines = source.text.split('\n').map((line) => line.trim());
  const patterns = lines.map((line) =>
    line
      .replace(/^!?\/?/, '')
      .replace(/\/(\*\*)?$/, '/*')
      .replaceAll('**/', '*'),
  );
  const having = (decision: string, start: RegExp): string[][] =>
    patterns.flatMap((pattern, at) => (start.test(lines[at] ?? '') ? [[pattern, decision]] : []));
  const map = Object.fromEntries([...having('deny', /^[^#!]/), ...having('allow', /^!/)]);
  const lineOf = (path: KeyPath): number => patterns.lastIndexOf(String(path.at(-1))) + 1 || 1;
  return layerAt({ ...source, value: { permission: { read: map, edit: map } }, lineOf }, []);
}

export function openPlace(brand: Brand, { host, top }: SetupPlace): Place {
  const nearestFirst = setup.folders(host, top);
  const open = (folders: string[], names: string[]): Layer[] =>
    setup.find(host, folders, names).map((text) => layerAt(setup.open(text), []));
  const folders = nearestFirst
    .flatMap((folder) => brand.folders.toReversed().map((name) => `${folder}/${name}`))
    .filter((folder) => host.listFolder(folder).length > 0);
  const beside = open(nearestFirst.toReversed(), brand.files);
  const within = folders.map((folder) => open([folder], brand.files));
  const configs = [...beside, ...within.flat()];

  const [usual = ''] = brand.agents;
  const named = (name: unknown): string => (name === 'build' ? usual : String(name));
  const inConfig =
    (key: string) =>
    ({ source, fields }: Layer): Place['agents'] =>
      Object.keys(objectOr(fields[key])).map((name) => ({
        ...layerAt(source, [key, name]),
        agent: named(name),
      }));
  const inFolder = (folder: string): Place['agents'] =>
    ['agent', 'agents', 'mode', 'modes']
      .flatMap((name) => markdown.under({ host }, `${folder}/${name}`))
      .filter(isMarkdown)
      .map(({ name, ...text }) => {
        const layer = layerAt(markdown.open(text), []);
        return { ...layer, agent: named(layer.fields.name ?? name.replace(/\.md$/, '')) };
      });
  const agents = [
    ...beside.flatMap(inConfig('agent')),
    ...folders.flatMap((folder, at) => [
      ...(within[at] ?? []).flatMap(inConfig('agent')),
      ...inFolder(folder),
    ]),
    ...configs.flatMap(inConfig('mode')),
  ];
  const ignores = setup.find(host, [host.cwd], brand.olderFiles?.ignore ?? []).map(ignoreLayer);
  const place = { brand, host, top, folders, configs, ignores, agents, main: usual };
  const [first = usual] = [usual, ...brand.agents].filter((name) => !isDisabled(place, name));
  return { ...place, main: named(lastValue(configs, 'default_agent') ?? first) };
}

export const lastValue = (layers: readonly Layer[], key: string): unknown =>
  layers.findLast(({ fields }) => fields[key] !== undefined)?.fields[key];

export const layersOf = ({ agents }: Place, name: string): Layer[] =>
  agents.filter(({ agent }) => agent === name);

export const isDisabled = (place: Place, name: string): boolean =>
  lastValue(layersOf(place, name), 'disable') === true;
