import { basename, relative } from 'node:path';
import type { FoundSetup, Host, SetupFile } from '../../../sdk/index.js';
import { parts, setup } from '../../../sdk/kit/index.js';
import { readRules } from '../rules/lists.js';
import { faultsOf, openProjectSettings } from '../settings.js';
import { findHelpers, readHelpers } from './helpers.js';
import { readHooks } from './hooks.js';
import { readInstructions } from './instructions.js';
import { readKeys, textsAt } from './keys.js';
import { readMode } from './mode.js';
import { otherFiles } from './other-files.js';
import { readServers, serverFiles } from './servers.js';
import { limitsOf } from './tool-lists.js';

export function readSetup(host: Host, top: string): FoundSetup {
  const place = { host, top };
  const settings = openProjectSettings(host);
  const listed = (key: string): string[] => textsAt(settings, key).map((each) => each.text);
  const helpers = findHelpers(place);
  const sources = serverFiles(host);
  const servers = readServers(sources, settings);
  const callable = (kind: string): string[] =>
    helpers.flatMap((helper) => (helper.kind === kind && helper.name && !helper.untried ? helper.name : []));
  const names = {
    mcp: servers.servers.map(({ name }) => name),
    agent: callable('agent'),
    skill: callable('skill'),
  };
  const custom = listed('context.fileFiltering.customIgnoreFiles');
  const ignoreNames = ['.qwenignore', ...(custom.length > 0 ? custom : ['.agentignore', '.aiignore'])];
  const ignoreFiles = setup.find(host, [host.cwd], ignoreNames);
  const ofHelpers = readHelpers(helpers, place);
  const ofTexts = readInstructions(place, listed('context.fileName'));
  const found: Partial<FoundSetup>[] = [
    { files: [...sources, ...ignoreFiles].map((source) => source.file) },
    {
      rules: readRules(settings, { ...place, names }),
      others: [...faultsOf(settings), ...readKeys(settings)],
    },
    { rules: ['tools.core', 'tools.disabled'].flatMap((key) => toolLimits(settings, key, host)) },
    readHooks(settings, host),
    ...ignoreFiles.map((source) =>
      setup.ignoreFile(source, place, (line) => `${line} (${basename(source.file)})`),
    ),
    servers,
    ofHelpers,
    ofTexts,
  ];
  const areHooksOff = parts.valueAt(settings, ['disableAllHooks']) === true;
  const isDropped = faultsOf(settings).length > 0;
  const lost = <Entry extends { file: string }>(entry: Entry): Entry =>
    isDropped && entry.file === settings.file
      ? { ...entry, defect: { reason: 'Qwen Code drops the whole file.' } }
      : entry;
  const texts = [...ofTexts.texts, ...ofHelpers.texts];
  const hooks = found.flatMap((each) => each.hooks ?? []).map(lost);
  const files = found.flatMap((each) => each.files ?? []);
  const read = [...files, ...[...ofTexts.instructions, ...texts].map((each) => each.file)];
  const others = [...found.flatMap((each) => each.others ?? []), ...otherFiles(place, read, hooks)];
  return {
    files,
    ownFiles: [...files, ...others.map((part) => part.file)].filter((path) =>
      /(^|\/)\.qwen(\/|ignore$)/.test(relative(top, path)),
    ),
    rules: found.flatMap(({ rules = [] }) => rules).map(lost),
    hooks: areHooksOff
      ? hooks.map((hook) => ({ ...hook, defect: { reason: 'disableAllHooks switches it off.' } }))
      : hooks,
    servers: servers.servers,
    instructions: ofTexts.instructions,
    texts,
    helpers: ofHelpers.helpers,
    mode: readMode(settings),
    agentModes: ofHelpers.agentModes,
    others,
  };
}

function toolLimits(settings: SetupFile, key: string, host: Host): FoundSetup['rules'] {
  const entries = textsAt(settings, key);
  const [line, isOnly] = [entries[0]?.line ?? 1, key === 'tools.core'];
  return limitsOf(
    { file: settings.file, line, where: `by ${key}`, entries: entries.map(({ text }) => text), isOnly },
    host,
  );
}
