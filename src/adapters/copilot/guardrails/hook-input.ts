import { resolve } from 'node:path';
import type { SetupHook, SetupPart } from '../../../sdk/index.js';
import { paths } from '../../../sdk/kit/index.js';
import { isOwn, type Place } from './parts.js';

/** The case of its event chooses the names in a hook's input. */
const FORMS = {
  preToolUse: { names: /\btool(Args|Name)\b/, other: 'PreToolUse' },
  PreToolUse: { names: /\btool_(input|name)\b/, other: 'preToolUse' },
} as const;

/** Guards that know only the names of the other form, and so see an empty call. No attempt could show that. */
export function blindGuards(hooks: readonly SetupHook[], place: Place): SetupPart[] {
  const { host, root } = place;
  return hooks.flatMap(({ file, line, event, command = '', untried, defect }) => {
    if ((event !== 'preToolUse' && event !== 'PreToolUse') || untried || defect || !isOwn(file, place))
      return [];
    const scripts = (command.match(/[\w./-]+/g) ?? [])
      .map((word) => resolve(root, word))
      .filter((path) => paths.isWithin(path, [root]));
    const source = [command, ...scripts.map((path) => host.readFile(path) ?? '')].join('\n');
    const { names, other } = FORMS[event];
    const foreign = FORMS[other].names.exec(source)?.[0];
    // What it loads may translate them.
    const loadsMore = /^\s*(source|\.) |\b(from|require\() *['"]?\./m.test(source);
    if (!foreign || loadsMore || names.test(source)) return [];
    const reason = `It reads ${foreign}, which Copilot sends only to a hook of the event ${other}.`;
    return { file, line, name: `the input of a ${event} hook`, outcome: { reason, instead: other } };
  });
}
