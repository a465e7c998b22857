import { join } from 'node:path';
import type { Host, OperatorTrust } from '../../sdk/index.js';
import { json, setup } from '../../sdk/kit/index.js';

/** The file of the operator's state. */
export const statePath = (host: Host): string =>
  join(host.env.CLAUDE_CONFIG_DIR || host.home, '.claude.json');

/** Without trust, a project's deny rules, hooks and servers apply, but not what it allows. */
export function trust(host: Host, top: string): OperatorTrust {
  const { projects } = Object(json.parse(host.readFile(statePath(host))));
  return {
    folders: Object.keys(Object(projects)).filter(
      (folder) => projects[folder]?.hasTrustDialogAccepted === true,
    ),
    isExact: host.listFolder(top).includes('.git'),
    needed: [...new Set([host.cwd, top])]
      .map((folder) => join(folder, '.claude', 'settings.json'))
      .filter((file) => Object(setup.read(host, file)).permissions?.allow?.length > 0)
      .map((file) => ({ file, part: 'the allow rules' })),
  };
}
