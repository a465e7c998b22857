import type { ModelRequest } from '../../../lab/model/script.js';
import type { Pair } from '../../sides.js';
import type { Change } from '../schemas.js';
import { mask } from './mask.js';
import { textPatch } from './text-patch.js';
import { toolChanges, toolsIn } from './tools.js';
import { wireChanges } from './wire.js';

/** The request that a build makes for a prompt with no options. */
export interface DefaultRequest {
  request: ModelRequest;
  /** The folder of the run, which prompts mention. */
  folder: string;
}

/** What differs in what the model is sent. */
export function requestChanges(sent: Pair<DefaultRequest>): Change[] {
  const [from, to] = [digest(sent.from), digest(sent.to)];
  const setting = (area: 'model' | 'effort' | 'caching', label: string): Change[] => {
    if (from[area] === to[area]) return [];
    const summary = `${label} goes from ${from[area] ?? 'none'} to ${to[area] ?? 'none'}.`;
    return [{ area, summary, from: from[area], to: to[area] }];
  };
  return [
    ...setting('model', 'The default model'),
    ...setting('effort', 'The default effort'),
    ...toolChanges(from.tools, to.tools),
    ...promptChange(from.system, to.system),
    ...setting('caching', 'Prompt caching'),
    ...wireChanges({ from: sent.from.request, to: sent.to.request }),
  ];
}

function digest({ request, folder }: DefaultRequest) {
  const { model, effort, system, tools, body, cacheMarkers, cacheKey } = request;
  const masked = (text: string): string => mask(text, { [folder]: '<folder>' });
  const names = tools.map(({ name }) => name);
  const lives = new Set([...JSON.stringify(body).matchAll(/"ttl":"(\w+)"/g)].map(([, life]) => life));
  const marked = cacheMarkers.map((path) => path.split('.')[0]).sort();
  const caching = [
    ...(marked.length > 0 ? [`markers on ${marked.join(', ')}`] : []),
    ...[...lives].map((life) => `a life of ${life}`),
    ...(cacheKey ? ['a cache key'] : []),
  ].join(' and ');
  return {
    model,
    effort,
    system: masked(system),
    tools: toolsIn(body, names, masked),
    caching: caching || undefined,
  };
}

function promptChange(before: string, after: string): Change[] {
  if (before === after) return [];
  const [from, to] = [before.length, after.length];
  const percent = from === 0 ? 0 : Math.round((100 * (to - from)) / from);
  const how = percent === 0 ? 'is reworded' : `${percent > 0 ? 'grows' : 'shrinks'} by ${Math.abs(percent)}%`;
  const summary = `The system prompt ${how}, from ${from.toLocaleString('en')} to ${to.toLocaleString('en')} characters.`;
  return [{ area: 'prompt', summary, from, to, patch: textPatch(before, after) }];
}
