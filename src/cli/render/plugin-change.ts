import type { PluginChange } from '../../catalog/plugins/schemas.js';
import { wrap } from '../output/layout.js';
import type { Line } from '../output/lines.js';
import { renderProblems } from './adapter/adapters.js';

export function renderPluginChange({ action, plugins, pluginProblems }: PluginChange): Line[] {
  if (plugins.length === 0) return [`No plugin was ${action}.`];
  const verb = action.charAt(0).toUpperCase() + action.slice(1);
  const ids = plugins.flatMap(({ adapters = [] }) => adapters);
  return [
    ...plugins.flatMap(({ name, version, adapters = [] }) => {
      const gives = adapters.length > 0 ? `, which gives: ${adapters.join(', ')}` : '.';
      return wrap(`${verb} ${[name, version].filter(Boolean).join(' ')}${gives}`);
    }),
    ...(ids.length > 0 ? [`Check it with: harn adapter bench ${ids.join(' ')}`] : []),
    ...renderProblems(pluginProblems),
  ];
}
