import { resolve } from 'node:path';
import { parse } from 'jsonc-parser';
import type { Host, Refusal, TurnRequest } from '../../../sdk/index.js';
import { json } from '../../../sdk/kit/index.js';
import { profile } from '../profile.js';
import { CREDENTIAL_HELPERS } from './hermetic.js';

const { isObject } = json;

const words = (text: string): string[] => text.trim().split(/\s+/);

/** These change what is read or printed, or run the turn somewhere else. */
const TRANSPORT =
  words(`-- -p --print --input-format --output-format --permission-prompt-tool --permission-prompts
  --replay-user-messages --await-initialize --sdk-url -h --help -v --version --bg --background --cloud --remote
  --environment --desktop --teleport --remote-control --rc --tmux --init-only --rewind-files`);

/** These widen what may run, or switch off the settings and hooks that carry the rules. */
const WIDENING = words(`--allowedTools --allowed-tools --permission-mode --dangerously-skip-permissions
  --allow-dangerously-skip-permissions --settings --managed-settings --setting-sources --safe-mode --agent --agents
  --plugin-dir --plugin-dir-no-mcp --plugin-url`);

/** For each of harn's options, the flags that would undo it. */
const UNDONE_BY: Partial<Record<keyof TurnRequest, string[]>> = {
  policy: WIDENING,
  sandbox: [...WIDENING, ...words('--add-dir --mcp-config -w --worktree --chrome --ide --file')],
  hermetic: words('--setting-sources --settings'),
  model: ['--model'],
  effort: ['--effort'],
  maxTurns: ['--max-turns'],
  schema: ['--json-schema'],
  budgetUsd: ['--max-budget-usd'],
  fallbackModel: ['--fallback-model'],
  commands: ['--disable-slash-commands'],
  instructions: words('--append-system-prompt --append-system-prompt-file --system-prompt-snapshot'),
  systemPrompt: words('--system-prompt --system-prompt-file --system-prompt-snapshot'),
};

/** harn must know of a resumed conversation to tell this turn's spend from the earlier ones. */
const RESUMING = words('-r --resume -c --continue --fork-session --from-pr');

/** Short flags can be joined, as in `-cp`. The rest of the word after one that takes a value is that value. */
function flagsIn(arg: string): string[] {
  if (arg.startsWith('--')) return arg.split('=', 1);
  return [...(/^-([^dnrw]*[dnrw]?)/.exec(arg)?.[1] ?? '')].map((letter) => `-${letter}`);
}

export function refuseVendorArgs(request: TurnRequest, host: Host): Refusal | undefined {
  const args = request.vendorArgs ?? [];
  if (args[0] !== undefined && !args[0].startsWith('-')) {
    return {
      refusal:
        'The first vendor argument is no flag, so Claude Code would take it for a prompt or a command.',
      hint: 'Start with a flag, as in --vendor-arg=--name --vendor-arg=nightly.',
    };
  }
  for (const [at, arg] of args.entries()) {
    for (const flag of flagsIn(arg)) {
      const value = arg.includes('=') ? arg.slice(arg.indexOf('=') + 1) : args[at + 1];
      const [harm, hint = 'Leave it out.'] = harmOf(flag, value ?? '', request, host) ?? [];
      if (harm) return { refusal: `The vendor argument ${flag} ${harm}.`, hint };
    }
  }
  return undefined;
}

function harmOf(flag: string, value: string, request: TurnRequest, host: Host): string[] | undefined {
  if (TRANSPORT.includes(flag)) return ['would break the exchange between harn and Claude Code'];
  if (RESUMING.includes(flag))
    return ["would count earlier turns' spend as this one's", "Use harn's --resume, --continue or --fork."];
  if (flag === '--bare') return ['ignores the stored login, and so changes who pays', 'Use --hermetic.'];
  const [option] =
    Object.entries(UNDONE_BY).find(
      ([name, flags]) => request[name as keyof TurnRequest] && flags.includes(flag),
    ) ?? [];
  if (option) return [`could undo this turn's ${option} option`, 'Leave out one of the two.'];
  if (!/^--(managed-)?settings$/.test(flag)) return undefined;
  const payer = payerIn(
    parse(value.trim().startsWith('{') ? value : (host.readFile(resolve(host.cwd, value)) ?? '')),
  );
  return payer
    ? [
        `sets ${payer}, which would pay whatever the billing mode`,
        "Set it in the environment or in Claude Code's settings.",
      ]
    : undefined;
}

function payerIn(settings: unknown): string | undefined {
  if (!isObject(settings)) return undefined;
  const env = isObject(settings.env) ? settings.env : {};
  const variables = [...(profile.billingVariables ?? []), 'ANTHROPIC_CUSTOM_HEADERS'];
  return CREDENTIAL_HELPERS.find((name) => settings[name]) ?? variables.find((name) => env[name]);
}
