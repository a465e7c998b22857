import { resolve } from 'node:path';
import type { Defect, SetupFile, SetupPart, SetupText } from '../../../sdk/index.js';
import { json, parts, paths, setup } from '../../../sdk/kit/index.js';
import { type Hooks, readHooks, switchedOff } from './hooks.js';
import { EVENTS } from './matchers.js';
import { type Found, faultPart, jsonFault, objectOr, type Place } from './parts.js';

export const HOOKS_FOLDER = '.github/hooks';

/** The files of `.github/hooks`, and of the further folders that the settings name. */
export function readHookFiles(more: readonly string[], place: Place, servers: readonly string[]): Found[] {
  const { host, root } = place;
  const under = (folder: string): SetupText[] => setup.under(host, folder, /\.(json[c5]?|ya?ml)$/, 4);
  const folders = [...new Set([HOOKS_FOLDER, ...more].map((name) => resolve(root, name)))];
  const sources = folders.filter((folder) => paths.isWithin(folder, [root])).flatMap(under);
  const strays = [
    ...sources.filter(({ file }) => !file.endsWith('.json')),
    ...setup.find(host, [root], ['.github/hooks.json']),
    ...place.folders
      .filter((folder) => folder !== root)
      .flatMap((folder) => under(`${folder}/${HOOKS_FOLDER}`)),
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
