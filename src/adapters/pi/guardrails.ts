import { join } from 'node:path';
import type { FoundSetup, Guardrails, Host } from '../../sdk/index.js';
import { setup } from '../../sdk/kit/index.js';
import { redirect } from './redirect.js';
import { serverFiles, serversIn } from './settings.js';

/** In each folder, pi reads the first of these that exists. */
const INSTRUCTION_FILES = ['AGENTS.override.md', 'AGENTS.md', 'CLAUDE.md'];

const UNREAD = ['settings.json', 'extensions', 'skills', 'prompts', 'SYSTEM.md', 'APPEND_SYSTEM.md'].map(
  (name) => `.pi/${name}`,
);

/** pi has no rules, and its hooks are code, from which no test can be derived. */
function readSetup(host: Host, top: string): FoundSetup {
  const exists = (file: string): boolean => host.readFile(file) !== undefined;
  const { project } = serverFiles(host);
  const extensions = join(host.cwd, '.pi', 'extensions');
  const code = host
    .listFolder(extensions)
    .flatMap((name) => ['', 'index.ts', 'index.js'].map((entry) => join(extensions, name, entry)));
  return {
    files: [join(host.cwd, '.pi', 'settings.json'), project, ...code].filter(exists),
    rules: [],
    hooks: [],
    servers: serversIn(project, host).filter(
      ({ written, program, url }) => written.enabled !== false && (program || url),
    ),
    instructions: setup.find(host, setup.folders(host, top), [INSTRUCTION_FILES]),
    others: setup.unread(host, host.cwd, UNREAD).others,
  };
}

/** A project's `shellPath` would beat the home's, so an extension puts pi's own tool back with another shell. */
const standInExtension = (shellPath: string): string => `
import { createBashToolDefinition } from '@earendil-works/pi-coding-agent';

export default (pi) => pi.registerTool(createBashToolDefinition(process.cwd(), ${JSON.stringify({ shellPath })}));
`;

export const guardrails: Guardrails = {
  setup: readSetup,
  standIn: ({ folder }) => ({
    name: 'bash',
    invoke: (invocation) => ({
      ...invocation,
      args: [...invocation.args, '--extension', '{file:stand-in.js}'],
      files: { ...invocation.files, 'stand-in.js': standInExtension(join(folder, 'bash')) },
    }),
    call: redirect.shell,
  }),
};
