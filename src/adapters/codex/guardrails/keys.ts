// The keys of config.toml that no other reader takes (0.177.3).

import type { SetupFile, SetupPart } from '../../../sdk/index.js';
import { setup } from '../../../sdk/kit/index.js';
import { allBut, entriesOf, keyPart, keysPart, type Setting, settingIn } from './layers.js';
import { oneOf } from './mistakes.js';

const READ_ELSEWHERE =
  oneOf(`sandbox_mode sandbox_workspace_write default_permissions permissions approval_policy
  approvals_reviewer hooks mcp_servers developer_instructions project_doc_(max_bytes|fallback_filenames)`);

const GROUPS: [RegExp, string][] = [
  [
    oneOf('profiles? notify otel model_providers? (openai|chatgpt)_base_url projects project_root_markers'),
    "It belongs in a user's config. Codex warns of those that it drops from a project's.",
  ],
  [
    oneOf('plugins marketplaces apps tool_suggest'),
    'Plugins and apps need the network, so they are off in a test.',
  ],
  [oneOf('web_search'), "The search runs on the vendor's servers, which a test does not reach."],
  [oneOf('shell_environment_policy allow_login_shell'), 'harn does not try which variables a command gets.'],
  [oneOf('auto_review'), 'It instructs a model that reviews approvals.'],
  [oneOf('windows browser_use computer_use desktop'), 'It is for another system, or for the desktop app.'],
  [
    oneOf(`model(_\\w+)? review_model plan_mode_reasoning_effort service_tier personality instructions compact_prompt
      features agents skills tools memories goals history analytics feedback notice tui audio realtime responses
      responses_api_metadata cloud code_mode daybreak orchestrator oss_provider rollout_trace ghost_snapshot file_opener
      log_dir sqlite_home hide_agent_reasoning show_raw_agent_reasoning disable_paste_burst check_for_update_on_startup
      suppress_unstable_features_warning tool_output_token_limit background_terminal_max_timeout thread_unload_delay_secs
      allow_symlinked_codex_home apps_mcp_product_sku cli_auth_credentials_store
      (include|experimental|forced|js_repl|mcp_oauth|mcp_enterprise|mcp_optional)_\\w+`),
    'It chooses the model or tunes the CLI, and harn tries no effect of it.',
  ],
];

/** In TOML, a key below a table's header belongs to that table. */
const GUARDS = oneOf('sandbox_mode approval_policy approvals_reviewer default_permissions');
const SANDBOX_OPTIONS = oneOf('writable_roots network_access exclude_slash_tmp exclude_tmpdir_env_var');

function misplaced(table: Setting): Setting[] {
  return entriesOf(table).flatMap(([key, setting]) => {
    if (/^(profiles|apps|permissions|hooks)$/.test(String(setting.path[0]))) return [];
    return setting.path.length > 1 && GUARDS.test(key) ? setting : misplaced(setting);
  });
}

export function otherKeys(config: SetupFile): SetupPart[] {
  const root = settingIn(config);
  if (!root) return [];
  const keys = allBut(root, READ_ELSEWHERE);
  const groupOf = ({ path }: Setting): unknown => GROUPS.find(([names]) => names.test(String(path[0])));
  const strays = misplaced(root);
  const unknown = [
    ...keys.filter((setting) => !groupOf(setting)),
    ...allBut(settingIn(config, 'sandbox_workspace_write'), SANDBOX_OPTIONS).filter(
      ({ path }) => !GUARDS.test(String(path[1])),
    ),
  ];
  return [
    ...strays.map((setting) =>
      keyPart(setting, {
        reason: "It stands below a table's header, so it is part of that table, where Codex ignores it.",
        instead: `${setting.path.at(-1)} above the first table`,
        mend: setup.change(setting.file, `move ${setting.path.at(-1)} above the first table`, (source) =>
          setup.set(
            { ...source, text: setup.remove(source, setting.path) },
            setting.path.slice(-1),
            setting.value,
          ),
        ),
      }),
    ),
    ...GROUPS.flatMap((group) =>
      keysPart(
        keys.filter((setting) => groupOf(setting) === group),
        group[1],
      ),
    ),
    ...keysPart(unknown, 'harn does not know it. Codex warns if it ignores it.'),
  ];
}
