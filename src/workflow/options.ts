import { realpathSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import * as z from 'zod';
import { DEFAULT_ADAPTER } from '../adapters/default.js';
import { isFolder } from '../base/config/paths.js';
import { pricesSchema } from '../base/config/schemas.js';
import { HarnError } from '../base/errors/harn-error.js';
import { REDACTED } from '../base/text/secrets.js';
import type { Registry } from '../catalog/registry/registry.js';
import type { Prices } from '../turn/options/types.js';
import type { Workflow } from './api.js';
import { requireMeter } from './budget.js';
import type { JournalEntry, RunSettings } from './journal/entries.js';

/** On a resume, an option from `adapter` to `subscriptionOnly` that is left out keeps the value that it had. */
export interface WorkflowOptions<Result = unknown> {
  /** The path of a script, or a module of that shape. */
  script: string | Workflow<Result>;
  /** The adapters that agents can name. */
  registry: Registry;
  /** The adapter of an agent that names none. */
  adapter?: string;
  /** The script's input. A resume changes only the ones that it names. */
  args?: Readonly<Record<string, string>>;
  /** Agents at once. Default 4. */
  concurrency?: number;
  /** Agents in all. Default 100. */
  maxAgents?: number;
  /** Once the run has cost this much, running agents are stopped and no more start. */
  budgetUsd?: number;
  /** The same for input, output and cached tokens together. */
  budgetTokens?: number;
  /** Lets only the stored login pay. */
  subscriptionOnly?: boolean;
  /** Gives money where a vendor reports tokens only. They are not stored, so give them on a resume too. */
  prices?: Prices;
  /** The id of a run to continue. */
  resume?: string;
  /** Where agents work. Default: the current folder. A resumed run stays where it began. */
  cwd?: string;
  /** The environment of agents and checks. It also locates the state and the key. Default: this process's. */
  env?: Readonly<Record<string, string | undefined>>;
  /** Aborting it interrupts the run. */
  signal?: AbortSignal;
  /** Sees each entry once it is in the journal. If it throws, the run fails. */
  onEntry?: (entry: JournalEntry) => void;
}

const count = z.int().min(1).optional();
const isObject = (value: unknown): boolean => typeof value === 'object' && value !== null;

export const workflowOptionsSchema = z.strictObject({
  script: z.custom((value) => typeof value === 'string' || isObject(value), 'must be a path or a module'),
  registry: z.custom((value) => isObject(value) && 'get' in (value as object), 'must be a registry'),
  adapter: z.string().optional(),
  args: z.record(z.string(), z.string()).optional(),
  concurrency: count,
  maxAgents: count,
  budgetUsd: z.number().positive().optional(),
  budgetTokens: count,
  subscriptionOnly: z.boolean().optional(),
  prices: pricesSchema.optional(),
  resume: z.string().optional(),
  cwd: z.string().optional(),
  env: z.unknown().optional(),
  signal: z.instanceof(AbortSignal).optional(),
  onEntry: z.custom((value) => typeof value === 'function', 'must be a function').optional(),
} satisfies Record<keyof WorkflowOptions, unknown>);

/** What the config says. An option outranks it, and so does an earlier leg. */
export interface Defaults {
  defaultAdapter?: string;
  subscriptionOnly?: boolean;
}

/** Settles a leg's settings, and refuses those that cannot be kept. */
export function settle(
  options: WorkflowOptions,
  root: string,
  defaults: Defaults,
  earlier?: RunSettings,
): RunSettings {
  const cwd = earlier ? resolve(root, earlier.cwd) : resolve(options.cwd ?? '.');
  if (!isFolder(cwd)) {
    throw new HarnError('usage', `The run's working folder ${cwd} is not a folder.`, {
      hint: 'Check the path.',
    });
  }
  const settings = {
    cwd: relative(root, realpathSync(cwd)),
    adapter: options.adapter ?? earlier?.adapter ?? defaults.defaultAdapter ?? DEFAULT_ADAPTER,
    args: { ...keptArgs(earlier?.args, options.args), ...options.args },
    concurrency: options.concurrency ?? earlier?.concurrency ?? 4,
    maxAgents: options.maxAgents ?? earlier?.maxAgents ?? 100,
    budgetUsd: options.budgetUsd ?? earlier?.budgetUsd,
    budgetTokens: options.budgetTokens ?? earlier?.budgetTokens,
    subscriptionOnly: options.subscriptionOnly ?? earlier?.subscriptionOnly ?? defaults.subscriptionOnly,
  };
  // A registry of the caller's own need not hold the built-in default, if every agent names its adapter.
  const registered = options.registry
    .list({ all: true })
    .some(({ profile }) => profile.id === settings.adapter);
  if (registered || options.adapter || settings.adapter !== DEFAULT_ADAPTER) {
    requireMeter(settings, options.registry.get(settings.adapter).profile, options);
  }
  return settings;
}

/** The journal holds no secret, so a resume must be given such an argument again. */
function keptArgs(earlier: Record<string, string> = {}, given: object = {}): Record<string, string> {
  const [lost] =
    Object.entries(earlier).find(([name, value]) => value.includes(REDACTED) && !(name in given)) ?? [];
  if (lost === undefined) return earlier;
  throw new HarnError('usage', `The argument "${lost}" held a secret, which the run did not store.`, {
    hint: `Give it again with --arg ${lost}=…`,
  });
}

/** Resolves once the script's own programs, reads and timers have ended. Only the owner of the process can tell. */
export type Drain = () => Promise<void>;
