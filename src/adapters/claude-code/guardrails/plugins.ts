import { dirname, resolve } from 'node:path';
import type { SetupFile, SetupPart } from '../../../sdk/index.js';
import { json, paths, setup } from '../../../sdk/kit/index.js';
import type { Place } from '../rules/reading.js';
import { readHooks } from './hooks.js';
import { type Found, grouped, listOr, objectOr, valueAt } from './parts.js';

const ELSEWHERE = 'Their files are not in the project, so they load only where someone has installed them';

const openAt = ({ host }: Place, file: string): SetupFile | undefined => {
  const text = host.readFile(file);
  return text === undefined ? undefined : setup.open({ file, text });
};

/** The plugins that the project enables. Those of a marketplace in the project are read like its own settings. */
export function readPlugins(settings: readonly SetupFile[], place: Place): Found {
  const merged = (key: string): Record<string, unknown> =>
    Object.assign({}, ...settings.map((file) => objectOr(valueAt(file, [key]))));
  const markets = { ...merged('additionalMarketplaces'), ...merged('extraKnownMarketplaces') };
  const plugins = Object.entries(merged('enabledPlugins')).flatMap(([id, isEnabled]) => {
    const source = settings.findLast((file) => valueAt(file, ['enabledPlugins', id]));
    if (!isEnabled || !source) return [];
    return {
      file: source.file,
      line: source.lineOf(['enabledPlugins', id]),
      name: id,
      found: locate(id, markets, place),
    };
  });
  const own = plugins.flatMap(({ found, ...entry }) =>
    found && 'root' in found ? { ...entry, ...found } : [],
  );
  const hookFiles = own.flatMap(({ root, inline }) => hookSources(root, inline, place));
  const read = hookFiles.map(({ source, at }) => readHooks(source, place, at));
  return {
    files: hookFiles.map(({ source }) => source.file),
    hooks: read.flatMap(({ hooks }) => hooks),
    others: [
      ...read.flatMap(({ others }) => others),
      ...plugins.flatMap(({ found, name, ...entry }): SetupPart | [] =>
        found && 'reason' in found ? { ...entry, name: `the plugin ${name}`, outcome: found } : [],
      ),
      ...grouped(
        'plugins from elsewhere',
        plugins.filter(({ found }) => !found),
        ELSEWHERE,
      ),
      ...grouped(
        "the project's plugins",
        own,
        'harn tries only their hooks, which Claude Code loads from its second session on a machine',
      ),
    ],
  };
}

type HookSource = { source: SetupFile; at: (string | number)[] };

function locate(
  id: string,
  markets: Record<string, unknown>,
  place: Place,
): { root: string; inline: HookSource } | { reason: string } | undefined {
  const [name, market] = id.split('@');
  if (!market) return { reason: 'A plugin is named as plugin@marketplace.' };
  const { source: kind, path } = objectOr(objectOr(markets[market]).source);
  if (typeof path !== 'string' || (kind !== 'directory' && kind !== 'file')) return undefined;
  const file = resolve(place.host.cwd, path, kind === 'file' ? '' : '.claude-plugin/marketplace.json');
  if (path.startsWith('~') || !paths.isWithin(file, [place.top])) return undefined;
  const listing = openAt(place, file);
  if (!listing) return { reason: `Its marketplace ${path} has no .claude-plugin/marketplace.json.` };
  const index = listOr(valueAt(listing, ['plugins'])).findIndex((entry) => objectOr(entry).name === name);
  if (index < 0) return { reason: `The marketplace ${market} lists no plugin of that name.` };
  const source = valueAt(listing, ['plugins', index, 'source']);
  if (typeof source !== 'string') return undefined;
  const base = source.startsWith('.') ? '' : String(valueAt(listing, ['metadata', 'pluginRoot']) ?? '');
  const root = resolve(dirname(dirname(file)), base, source);
  if (place.host.listFolder(root).length === 0) return { reason: `Its folder ${source} is not there.` };
  return { root, inline: { source: listing, at: ['plugins', index, 'hooks'] } };
}

/** A plugin has its hooks in `hooks/hooks.json`, and in its manifest or listing, which may name further files. */
function hookSources(root: string, listed: HookSource, place: Place): HookSource[] {
  const manifest = openAt(place, `${root}/.claude-plugin/plugin.json`);
  const holders = [listed, ...(manifest ? [{ source: manifest, at: ['hooks'] }] : [])];
  const named = holders.flatMap(({ source, at }) =>
    [valueAt(source, at)].flat().filter((each) => typeof each === 'string'),
  );
  const files = new Set(['hooks/hooks.json', ...named].map((name) => resolve(root, name)));
  return [
    ...holders.filter(({ source, at }) => json.isObject(valueAt(source, at))),
    ...[...files].flatMap((file) => openAt(place, file) ?? []).map((source) => ({ source, at: ['hooks'] })),
  ];
}
