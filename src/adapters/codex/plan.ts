import type { Host, Invocation, Refusal, TurnRequest } from '../../sdk/index.js';
import { providerReads, readConfigs } from './config.js';
import { INITIALIZE } from './opening.js';
import { hermeticHome, visibleHost } from './options/hermetic.js';
import { refuseVendorArgs } from './options/vendor-args.js';
import { permissionSettings, refusePatterns } from './permissions.js';
import { GATE_HOOK } from './rules/gate.js';
import { needsGate, refusePolicy } from './rules/needs.js';
import { toml } from './rules/paths.js';
import { strictSchema } from './schema/strict-schema.js';

const MAX_PROMPT_CHARACTERS = 1_048_576;

export function plan(request: TurnRequest, machine: Host): Invocation | Refusal {
  const host = visibleHost(request, machine);
  const { prompt, effort, schema } = request;
  if (prompt.length > MAX_PROMPT_CHARACTERS && characters(prompt) > MAX_PROMPT_CHARACTERS) {
    return {
      code: 'limit',
      refusal: 'Codex takes a prompt of at most 1,048,576 characters.',
      hint: 'Put the material in a file, and ask the agent to read it.',
    };
  }
  const strict = schema && strictSchema(schema);
  if (strict && 'refusal' in strict) return strict;
  const home = request.hermetic ? hermeticHome(machine) : {};
  if ('refusal' in home) return home;

  const keyIsRead = Boolean(host.env.CODEX_API_KEY) && providerReads('CODEX_API_KEY', host);
  const settings = [
    // Otherwise a dead endpoint is tried for ever. Unlike `--disable`, this form also works on 0.144.6.
    'features.unbounded_connection_retries=false',
    ...(effort ? [`model_reasoning_effort=${toml(effort)}`] : []),
    // app-server ignores the variable, so the key is given in a login, which must not reach auth.json.
    ...(host.env.CODEX_API_KEY ? ['cli_auth_credentials_store="ephemeral"'] : []),
    ...(keyIsRead ? ['shell_environment_policy.set.CODEX_API_KEY=""'] : []),
    ...permissionSettings(request, host),
    ...webSettings(request, host),
    ...(needsGate(request, host) ? [GATE_HOOK] : []),
  ];
  return (
    refuseVendorArgs(request, settings) ??
    refusePatterns(request) ??
    refusePolicy(request, host) ?? {
      args: ['app-server', ...settings.flatMap((setting) => ['-c', setting]), ...(request.vendorArgs ?? [])],
      ...home,
      // Commands that the model runs could read it, and Codex stores a snapshot of their environment.
      env: { ...home.env, ...(!keyIsRead && { CODEX_API_KEY: undefined }) },
      input: [INITIALIZE],
      hostCapsTurns: request.maxTurns !== undefined,
    }
  );
}

/** An allow leaves off what the operator switched off. Nobody can be asked before a search, so asking about all goes without. */
function webSettings({ policy: { web } = {} }: TurnRequest, host: Host): string[] {
  if (!web) return [];
  const isOff =
    web !== 'allow' || readConfigs(host).find((file) => file.web_search)?.web_search === 'disabled';
  return [`web_search="${isOff ? 'disabled' : 'live'}"`];
}

function characters(text: string): number {
  return text.length - (text.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0);
}
