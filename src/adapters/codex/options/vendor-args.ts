import { parseArgs } from 'node:util';
import type { Refusal, TurnRequest } from '../../../sdk/index.js';
import { ACCOUNT_SETTINGS } from './hermetic.js';

const OPTIONS = {
  config: { type: 'string', short: 'c' },
  enable: { type: 'string' },
  disable: { type: 'string' },
  'cloud-skills-snapshot': { type: 'string' },
} as const;

const TRANSPORT = /^(h|help|listen|print-startup-config|ws-.*|startup-(oauth|sign-out))$/;

/** Tables that can hold any other setting. */
const CARRIERS = /^(profiles?|projects)(\.|$)/;

/** The settings that grant a permission, answer an approval, or add a tool that runs outside the sandbox. */
const PERMISSIONS =
  /^(\w*(sandbox|permission|approval|hook|web_search|review|guardian)\w*|mcp_servers|tools|agents|apps|plugins|notify)(\.|$)/;
const FEATURES =
  /^features($|\..*(shell_tool|exec|search|permission|approval|guardian|hook|sandbox|landlock|network|mcp|apps|plugin|browser|computer|repl))/;

const keyOf = (setting: string): string => setting.replace(/=.*/s, '').replace(/["'\s]/g, '');

const overlaps = (one: string, other: string): boolean =>
  `${one}.`.startsWith(`${other}.`) || `${other}.`.startsWith(`${one}.`);

/** `own` holds the `-c` settings that harn passes in this turn. */
export function refuseVendorArgs(request: TurnRequest, own: readonly string[]): Refusal | undefined {
  const { vendorArgs = [], sandbox, policy = {}, hermetic } = request;
  const isGuarded = Boolean(sandbox) || Object.keys(policy).length > 0;
  const carried = {
    model: request.model,
    developer_instructions: request.instructions && (request.resume || request.continue),
    model_instructions_file: request.systemPrompt,
  };
  const taken = [...own.map(keyOf), ...Object.entries(carried).flatMap(([key, value]) => (value ? key : []))];

  const faultOfSetting = (key: string): string | undefined => {
    if (ACCOUNT_SETTINGS.some((setting) => overlaps(key, setting)) || /^profile/.test(key))
      return 'could change who is billed';
    if (isGuarded && [CARRIERS, PERMISSIONS, FEATURES].some((pattern) => pattern.test(key)))
      return "could undo this turn's policy or sandbox";
    if (hermetic && (CARRIERS.test(key) || /^(project_doc|skills|features($|\.(plugins|apps)))/.test(key)))
      return 'could load what --hermetic leaves out';
    return taken.some((setting) => overlaps(key, setting)) ? 'is set by harn in this turn' : undefined;
  };

  const { tokens } = parseArgs({ args: [...vendorArgs], options: OPTIONS, strict: false, tokens: true });
  for (const token of tokens) {
    // A bare word is a subcommand, or the value of a flag that is not known here.
    if (token.kind !== 'option' || TRANSPORT.test(token.name)) {
      return {
        refusal: `The vendor argument ${token.kind === 'option' ? token.rawName : `number ${token.index + 1}`} would keep codex app-server from talking to harn.`,
        hint: 'Pass flags only, each with its value: --vendor-arg=--config=key=value.',
      };
    }
    if (token.name === 'code-mode-host' && isGuarded)
      return { refusal: "The vendor argument --code-mode-host could undo this turn's policy or sandbox." };
    const value = keyOf(token.value?.replace(/^=/, '') ?? '');
    const key = { config: value, enable: `features.${value}`, disable: `features.${value}` }[token.name];
    const fault = key && faultOfSetting(key);
    if (fault) {
      return {
        refusal: `The vendor argument that sets ${key} ${fault}.`,
        hint: "Use harn's own option, or put the setting in Codex's config.toml.",
      };
    }
  }
  return undefined;
}
