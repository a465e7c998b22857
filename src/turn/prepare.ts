import * as z from 'zod';
import { isMocked } from '../base/config/mock-marker.js';
import { HarnError, messageOf } from '../base/errors/harn-error.js';
import type { Environment } from '../base/process/launch.js';
import type { Adapter, Host, Invocation, Normalizer, TurnRequest, VendorEvent } from '../sdk/index.js';
import { billingWarnings, refuseKeyInSettings, withoutBillingVariables } from './billing.js';
import { realHost } from './host.js';
import type { Validator } from './options/output-schema.js';
import { overruledWarnings } from './options/policy.js';
import { toRequest } from './options/request.js';
import type { TurnOptions } from './options/types.js';
import { requirePrices } from './running/budget.js';

export interface Plan {
  request: TurnRequest;
  invocation: Invocation;
  normalizer: Normalizer;
}

export interface PreparedTurn extends Plan {
  /** What the CLI inherits, before the invocation's changes. */
  env: Environment;
  host: Host;
  /** What the host has to say before anything is launched. */
  remarks: VendorEvent[];
  validate?: Validator;
}

const noNul = z.string().regex(/^[^\0]*$/);

const entriesSchema = z.record(z.string().regex(/^\.?\w[\w.-]*$/), z.string()).optional();

const invocationSchema = z.object({
  args: z.array(noNul),
  optionalArgs: z.array(noNul).optional(),
  env: z.record(z.string(), noNul.optional()).optional(),
  files: z.record(z.string().regex(/^\w[\w.-]*$/), z.string()).optional(),
  folder: z.object({ path: z.string().min(1), files: entriesSchema, links: entriesSchema }).optional(),
  input: z.union([z.string(), z.array(z.unknown())]),
  hostCapsTurns: z.boolean().optional(),
});

/** Everything that can refuse a turn. It launches nothing and writes nothing. */
export async function prepareTurn(
  adapter: Adapter,
  options: TurnOptions,
  root?: string,
): Promise<PreparedTurn> {
  const warnings: string[] = [];
  const request = await toRequest(adapter, options, (message) => warnings.push(message));
  const validate =
    request.schema && (await import('./options/output-schema.js')).compileSchema(request.schema);
  const inherited = options.env ?? process.env;
  // Under `harn mock` nobody pays, and the dummy key is the CLI's only way in.
  const subscriptionOnly = isMocked(inherited) ? false : options.subscriptionOnly;
  const env = subscriptionOnly ? withoutBillingVariables(adapter.profile, inherited) : inherited;
  const host = realHost(request.cwd, env, root);
  if (subscriptionOnly) refuseKeyInSettings(adapter, host);
  requirePrices(adapter.profile, request, options.prices);
  warnings.push(
    ...billingWarnings(adapter, subscriptionOnly, { cwd: request.cwd, env }),
    ...overruledWarnings(options.policy),
  );
  const remarks = [
    ...warnings.map((message): VendorEvent => ({ type: 'warning', message })),
    ...uncheckedArguments(request),
  ];
  return { ...planTurn(adapter, request, host), env, host, remarks, validate };
}

/** Names the flags alone, since a value may be a secret. */
function uncheckedArguments({ vendorArgs }: TurnRequest): VendorEvent[] {
  if (!vendorArgs) return [];
  const flags = vendorArgs.flatMap((arg) => /^(--[\w-]+|-\w)/.exec(arg)?.[0] ?? []).join(', ');
  const message = `No rehearsal has checked the arguments that were passed on${flags && ` (${flags})`}.`;
  return [{ type: 'notice', code: 'unchecked_arguments', message }];
}

/** Calls the planner and makes the normalizer. Both are a plugin's code, so neither is trusted to behave. */
export function planTurn(adapter: Adapter, request: TurnRequest, host: Host): Plan {
  try {
    const planned = adapter.plan(request, host);
    if ('refusal' in planned)
      throw new HarnError(planned.code ?? 'unsupported', planned.refusal, { hint: planned.hint });
    const parsed = invocationSchema.safeParse(planned);
    if (!parsed.success) throw new Error(`its plan is malformed: ${z.prettifyError(parsed.error)}`);
    return { request, invocation: parsed.data, normalizer: adapter.normalize(request, host) };
  } catch (cause) {
    if (cause instanceof HarnError) throw cause;
    throw new HarnError('invalid_adapter', `The ${adapter.profile.id} adapter failed: ${messageOf(cause)}`, {
      hint: "Report this to the adapter's author.",
      cause,
    });
  }
}
