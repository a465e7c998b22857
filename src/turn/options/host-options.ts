import * as z from 'zod';
import { pricesSchema } from '../../base/config/schemas.js';
import type { Environment } from '../../base/process/launch.js';
import { MAX_TIMEOUT_MS } from '../../base/process/timers.js';
import { digestOfBytes } from '../../base/store/digest.js';
import type { HostTable, OptionEntry } from './entry.js';
import { flag } from './entry.js';
import { fileDigest } from './files.js';
import { MAX_PROMPT_BYTES } from './prompt.js';

const deadline = (name: string, description: string): OptionEntry<number> => ({
  schema: z.int().min(1).max(MAX_TIMEOUT_MS),
  flags: [flag(name, 'duration', description)],
  resumeKey: false,
});

/** Only a program can give it, and it changes nothing about the answer. */
const fromPrograms = <Value>(schema: z.ZodType<Value> = z.custom<Value>()): OptionEntry<Value> => ({
  schema,
  flags: [],
  resumeKey: false,
});

/** The options that the host carries out by itself, for any adapter. */
export const HOST_OPTIONS: HostTable = {
  prompt: { schema: z.string(), flags: [], resumeKey: (prompt) => digestOfBytes(prompt) },
  attachments: {
    schema: z.array(z.union([z.string(), z.strictObject({ name: z.string().min(1), text: z.string() })])),
    flags: [
      flag('attach', { text: '<file>', repeated: true }, 'Send a text file after the prompt. "-" is stdin.'),
    ],
    fromFlags: ({ attach }, readStdin) =>
      Promise.all(
        (attach as string[]).map(async (file) =>
          file === '-' ? { name: 'stdin', text: await readStdin() } : file,
        ),
      ),
    mapPaths: (all, change) => all.map((each) => (typeof each === 'string' ? change(each) : each)),
    resumeKey: (all, portable) =>
      all.map((each) =>
        typeof each === 'string'
          ? [portable(each), fileDigest(each, MAX_PROMPT_BYTES)]
          : [each.name, digestOfBytes(each.text)],
      ),
  },
  cwd: {
    schema: z.string(),
    flags: [flag('cwd', { text: '<dir>' }, 'The working folder.')],
    mapPaths: (cwd, change) => change(cwd),
    resumeKey: (cwd, portable) => portable(cwd),
  },
  timeoutMs: deadline(
    'timeout',
    'The deadline for the turn, such as 90s or 5m. A bare number is milliseconds. Default 30m.',
  ),
  idleTimeoutMs: deadline('idle-timeout', 'How long the vendor may be silent. Default 15m.'),
  subscriptionOnly: {
    schema: z.boolean(),
    flags: [
      flag('subscription-only', 'yes-or-no', 'Let only the stored login pay, never a key or token variable.'),
    ],
    resumeKey: false,
  },
  env: {
    schema: z.custom<Environment>(),
    flags: [],
    resumeKey(env) {
      // A script that spreads process.env would otherwise get a new key in every shell.
      const changes = Object.entries(env).filter(([name, value]) => value !== process.env[name]);
      if (changes.length === 0) return undefined;
      return Object.fromEntries(changes.map(([name, value]) => [name, value ?? null]));
    },
  },
  prices: fromPrograms(pricesSchema),
  binary: fromPrograms(z.string()),
  signal: fromPrograms(z.instanceof(AbortSignal)),
  onApproval: fromPrograms(),
  onEvent: fromPrograms(),
};
