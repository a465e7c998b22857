import * as z from 'zod';
import { asGiven, flag, type RequestTable, switchEntry } from './entry.js';
import { readOptionFile } from './files.js';
import { mcpServersSchema, readMcpConfig, toMcpServers } from './mcp-servers.js';

const prose = z.string().regex(/\S/, 'must not be empty');

/** The options that say what the vendor is set up with. */
export const SETUP_OPTIONS = {
  instructions: {
    schema: prose,
    flags: [
      flag('instructions', { text: '<text>' }, "Add this to the vendor's system prompt."),
      flag('instructions-file', { text: '<file>' }, 'The same, from a file.'),
    ],
    async fromFlags({ instructions, 'instructions-file': file }) {
      const stored = typeof file === 'string' ? await readOptionFile(file, 'instructions file') : undefined;
      return [stored, instructions].filter((text) => text !== undefined).join('\n\n');
    },
    cannot: 'add to the system prompt',
    dimension: 'instructions',
    toRequest: asGiven,
    resumeKey: asGiven,
    sample: () => ({ instructions: 'standard-instructions' }),
  },
  systemPrompt: {
    schema: prose,
    flags: [flag('system-prompt-file', { text: '<file>' }, "Replace the vendor's system prompt.")],
    fromFlags: (flags) => readOptionFile(String(flags['system-prompt-file']), 'system prompt'),
    cannot: 'replace the system prompt',
    dimension: 'instructions',
    toRequest: asGiven,
    resumeKey: asGiven,
    sample: () => ({ systemPrompt: 'standard-system-prompt' }),
  },
  mcpServers: {
    schema: mcpServersSchema,
    flags: [flag('mcp-config', { text: '<file>' }, 'MCP servers for this turn, as {"mcpServers": …}.')],
    fromFlags: (flags) => readMcpConfig(String(flags['mcp-config'])),
    cannot: 'add MCP servers',
    dimension: 'mcp',
    toRequest: toMcpServers,
    resumeKey: asGiven,
    sample: () => ({
      mcpServers: { standard: { type: 'stdio', command: 'standard-server', args: [], env: {} } },
    }),
  },
  hermetic: {
    ...switchEntry(
      'hermetic',
      "Load no settings, hooks, MCP servers or instruction files of yours or the project's.",
    ),
    cannot: "leave out the operator's setup",
    dimension: 'hermetic',
  },
  commands: {
    ...switchEntry('commands', 'Let a leading /name or a $skill in the prompt run.'),
    cannot: 'run commands or skills from a prompt',
    dimension: 'invocation',
  },
  vendorArgs: {
    schema: z.array(z.string().regex(/^[^\0]*$/, 'must not hold a NUL')),
    flags: [
      flag(
        'vendor-arg',
        { text: '<arg>', repeated: true },
        'Pass one argument on to the vendor, unchecked: --vendor-arg=--flag',
      ),
    ],
    cannot: 'pass arguments on',
    dimension: 'invocation',
    toRequest: asGiven,
    resumeKey: asGiven,
    sample: () => ({ vendorArgs: ['--standard-argument'] }),
  },
  strict: {
    ...switchEntry('strict', 'Fail the turn if part of the setup is off.'),
    cannot: 'tell whether part of the setup is off',
    dimension: 'hooks',
  },
} satisfies Partial<RequestTable>;
