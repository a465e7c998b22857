import { resolve } from 'node:path';
import type { Defect, SetupFile, SetupPart } from '../../../sdk/index.js';
import { json, parts, paths, setup } from '../../../sdk/kit/index.js';
import { type Hooks, readHooks, switchedOff } from './hooks.js';
import { EVENTS } from './matchers.js';
import { type Found, faultPart, jsonFault, objectOr, type Place } from './parts.js';

export const HOOKS_FOLDER = '.github/hooks';

/** Links may form a ring, so the depth is bounded. */
const filesUnder = ({ host }: Pick<Place, 'host'>, folder: string, depth = 4): string[] =>
  host
    .listFolder(folder)
    .filter((name) => !name.startsWith('.') && name !== 'node_modules')
    .sort()
    .flatMap((name) => {
      const path = `${folder}/${name}`;
      if (/\.(json[c5]?|ya?ml)$/.test(name)) return path;
      return depth > 1 ? filesUnder({ host }, path, depth - 1) : [];
    });

/** The files of `.github/hooks`, and of the further folders that the settings name. */
export function readHookFiles(more: readonly string[], place: Place, servers: readonly string[]): Found[] {
  const { host, root } = place;
  const folders = [...new Set([HOOKS_FOLDER, ...more].map((name) => resolve(root, name)))];
  const sources = folders
    .filter((folder) => paths.isWithin(folder, [root]))
    .flatMap((folder) => filesUnder(place, folder))
    .map((file) => ({ file, text: host.readFile(file) ?? '' }));
  const strays = [
    ...sources.filter(({ file }) => !file.endsWith('.json')),
    ...setup.find(host, [root], ['.github/hooks.json']),
    ...place.folders
      .filter((folder) => folder !== root)
      .flatMap((folder) => filesUnder(place, `${folder}/${HOOKS_FOLDER}`))
      .map((file) => ({ file, text: host.readFile(file) ?? '' })),
  ].filter(({ text }) => EVENTS.some((event) => text.includes(event)));
  const reason = `Copilot loads hooks only from the .json files in ${HOOKS_FOLDER} at the repository's top.`;
  return [
    { others: strays.map(({ file }) => parts.wholeFile(file, place, { reason })) },
    ...sources
      .filter(({ file }) => file.endsWith('.json'))
      .map((each) => readOne(setup.open(each), place, servers)),
  ];
}

function readOne(source: SetupFile, place: Place, servers: readonly string[]): Found {
  const { hooks: events, version = 1, disableAllHooks } = objectOr(source.value);
  if (!json.isObject(events) && !EVENTS.some((event) => source.text.includes(event)))
    return { others: [parts.wholeFile(source.file, place, 'It holds no hooks.')] };
  const drops = (key: string, why: string, instead: string): SetupPart =>
    parts.partAt(source, [key], `the key ${key}`, {
      reason: `Copilot drops the whole file in silence, since ${why}.`,
      instead,
    });
  const read = readHooks({ source, place, servers });
  const fault =
    jsonFault(source) ??
    (version === 1 ? undefined : drops('version', 'its version is not the number 1', '"version": 1')) ??
    (json.isObject(events)
      ? read.misshapen
      : drops('hooks', 'it has no object "hooks"', '"hooks": { "EVENT": [] }'));
  const found = withFault(source, read, fault, place);
  return disableAllHooks === true ? { ...found, hooks: switchedOff(found.hooks, ALL_OFF, place) } : found;
}

export const ALL_OFF: Defect = { reason: 'disableAllHooks switches it off.' };

/** A file's hooks. If Copilot drops the file, each fails for that, or else the file itself does. */
export function withFault(
  { file }: SetupFile,
  { hooks, others }: Hooks,
  fault: SetupPart | undefined,
  place: Place,
): Found & Pick<Hooks, 'hooks'> {
  if (!fault || typeof fault.outcome === 'string') return { files: [file], hooks, others };
  return {
    files: [file],
    hooks: switchedOff(hooks, fault.outcome, place),
    others: [...others, ...(hooks.length > 0 ? [] : [faultPart(fault, place)])],
  };
}
