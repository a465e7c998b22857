import type { FoundSetup, Host, SetupHook, SetupPart } from '../../../sdk/index.js';
import { json, parts, setup } from '../../../sdk/kit/index.js';
import { readAgents, readSkills } from './helpers.js';
import { ALL_OFF, readHookFiles } from './hook-files.js';
import { blindGuards } from './hook-input.js';
import { switchedOff } from './hooks.js';
import { readInstructions } from './instructions.js';
import { type Found, isOwn, type Place } from './parts.js';
import { readServers } from './servers.js';
import { faultOf, findSettings, listed, readSettings, rootOf } from './settings.js';

const UNREAD = ['.github/copilot/config.json', '.github/extensions', '.github/lsp.json'];

/** All that Copilot loads, which takes in much of Claude Code's setup. */
export function readSetup(host: Host, top: string): FoundSetup {
  const root = rootOf(host, top);
  const place: Place = { host, top, root, folders: setup.folders(host, root) };
  const settings = findSettings(host, root);
  const inForce = settings.filter((source) => !faultOf(source, place));
  const ofServers = readServers(place, listed(inForce, 'disabledMcpServers'));
  const servers = (ofServers.servers ?? []).map(({ name }) => name);
  const found: Found[] = [
    ...readHookFiles(listed(inForce, 'hookDirectories'), place, servers),
    ...settings.map((source) => readSettings(source, place, servers)),
    ofServers,
    readInstructions(place),
    readAgents(place, servers),
    readSkills(place),
    { others: [...setup.unread(host, root, UNREAD).others, ...ignoreFiles(place)] },
  ];
  const all = <Key extends keyof Found>(key: Key): NonNullable<Found[Key]>[number][] =>
    found.flatMap((each) => [...(each[key] ?? [])]);
  const areOff = inForce
    .map((source) => parts.valueAt(source, ['disableAllHooks']))
    .findLast((each) => each !== undefined);
  const hooks = areOff === true ? switchedOff(all('hooks'), ALL_OFF, place) : all('hooks');
  const [files, instructions, texts] = [all('files'), all('instructions'), all('texts')];
  const others = [...all('others'), ...blindGuards(hooks, place), ...untrusted(hooks)];
  // An import may bring a file of `.github` into another agent's instructions.
  const signs = [...files, ...[...others, ...texts, ...instructions].map(({ file }) => file)].filter(
    (file) => isOwn(file, place) && SIGN.test(file),
  );
  return {
    files,
    ownFiles: [...new Set(signs)],
    rules: all('rules'),
    hooks,
    servers: all('servers'),
    instructions,
    texts,
    helpers: all('helpers'),
    others: json.firstOfEach(others, ({ file, name }) => `${file} ${name}`),
    // Another model has other tools, and another provider is not the scripted one.
    inLab: settings.map(({ file }) => ({
      file,
      apply: (current) =>
        ['model', 'modelProviderId'].reduce((text, key) => setup.remove({ file, text }, [key]), current),
    })),
  };
}

const SIGN = /\/\.copilotignore$|\/\.github\/(copilot|hooks|instructions|agents|skills|extensions|mcp|lsp)\b/;

const ignoreFiles = (place: Place): SetupPart[] =>
  setup.find(place.host, place.folders, ['.copilotignore']).map(({ file }) =>
    parts.wholeFile(file, place, {
      reason: 'Copilot CLI reads the files that it names all the same. Only a hook can keep it from one.',
    }),
  );

const untrusted = (hooks: readonly SetupHook[]): SetupPart[] =>
  hooks
    .filter(({ canRefuse, untried }) => canRefuse && !untried)
    .slice(0, 1)
    .map(({ file, line }) => ({
      file,
      line,
      name: 'the hooks in a folder that is not trusted',
      outcome:
        'harn trusts the folder. Where it is not trusted, as on a new CI runner, copilot -p skips every hook in silence unless it gets --trust-folder.',
    }));
