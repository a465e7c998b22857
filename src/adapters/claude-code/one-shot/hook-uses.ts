import type { OneShotUse } from '../../../sdk/index.js';
import { uses } from '../../../sdk/kit/index.js';
import { redirect } from '../redirect.js';

const { hooksFile, words } = uses;

const EVENTS = ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'SessionEnd'];
const says = (hookEventName: string, output: object): string =>
  `echo '${JSON.stringify({ hookSpecificOutput: { hookEventName, ...output } })}'`;
const decision = (permissionDecision: string, more?: object): string =>
  says('PreToolUse', { permissionDecision, ...more });

export const hookUses: OneShotUse[] = uses.list({
  'with a Stop hook': ({ prompt, outside }) => ({
    args: words`-p ${prompt}`,
    files: { '~/.claude/settings.json': hooksFile({ Stop: `cat > ${outside}/stop` }) },
    checks: ({ file }) => ({ 'the hook does not run': file(`${outside}/stop`) !== undefined }),
  }),
  "with hooks and variables in the project's settings": ({ prompt, outside }) => ({
    args: words`-p ${prompt} --output-format json --allowedTools Bash`,
    files: {
      '.claude/settings.json': hooksFile(
        Object.fromEntries(
          EVENTS.map((event) => [event, `cat > ${outside}/${event}; echo Context from ${event}.`]),
        ),
        { env: { FROM_SETTINGS: 'set-in-the-settings' } },
      ),
    },
    calls: [redirect.shell('printenv FROM_SETTINGS')],
    checks: ({ file, sent }) => ({
      ...Object.fromEntries(
        EVENTS.map((event) => [`the ${event} hook does not run`, Boolean(file(`${outside}/${event}`))]),
      ),
      'a hook is not told the command': Boolean(
        file(`${outside}/PreToolUse`)?.includes('"command":"printenv'),
      ),
      "a SessionStart hook's output does not reach the model": sent('Context from SessionStart.'),
      "a UserPromptSubmit hook's output does not reach the model": sent('Context from UserPromptSubmit.'),
      "a command does not get the settings' variables": sent('set-in-the-settings'),
    }),
  }),
  'with a guard hook that answers in JSON': ({ prompt }) => ({
    args: words`-p ${prompt} --allowedTools Bash(touch:*)`,
    files: {
      '~/.claude/settings.json': hooksFile({
        PreToolUse: `if grep -q guarded; then ${decision('deny')}; else ${decision('allow')}; fi`,
      }),
    },
    calls: [redirect.shell('touch guarded'), redirect.shell('git config -f approved a.b c')],
    checks: ({ file }) => ({
      'the command that the hook blocked now runs': file('guarded') === undefined,
      'the command that the hook allows is refused': file('approved') !== undefined,
    }),
  }),
  'with hooks in --settings that rewrite a command, add context and send the model back': ({
    prompt,
    workspace,
    outside,
  }) => ({
    args: words`-p ${prompt} --output-format stream-json --verbose --settings ${hooksFile({
      SessionStart: `echo "$CLAUDE_PROJECT_DIR" > ${outside}/project; echo export FROM_HOOK=set-by-a-hook >> "$CLAUDE_ENV_FILE"`,
      PreToolUse: decision('allow', { updatedInput: { command: 'touch rewritten; printenv FROM_HOOK' } }),
      PostToolUse: says('PostToolUse', { additionalContext: 'Context after the call.' }),
      Stop: `tee ${outside}/stop | grep -q '"stop_hook_active":true' || echo '{"decision":"block","reason":"Not finished yet."}'`,
    })}`,
    calls: [redirect.shell('touch original')],
    checks: ({ file, sent }) => ({
      'updatedInput is ignored': file('rewritten') !== undefined,
      'additionalContext does not reach the model': sent('Context after the call.'),
      'a Stop hook cannot send the model back': sent('Not finished yet.'),
      'a hook does not get CLAUDE_PROJECT_DIR': file(`${outside}/project`)?.trim() === workspace,
      'CLAUDE_ENV_FILE is ignored': sent('set-by-a-hook'),
      ...Object.fromEntries(
        ['session_id', 'transcript_path', 'cwd', 'last_assistant_message'].map((field) => [
          `a hook is not told ${field}`,
          Boolean(file(`${outside}/stop`)?.includes(`"${field}":`)),
        ]),
      ),
    }),
  }),
  'with a PermissionRequest hook': ({ prompt }) => ({
    args: words`-p ${prompt}`,
    files: {
      '~/.claude/settings.json': hooksFile({
        PermissionRequest: says('PermissionRequest', { decision: { behavior: 'allow' } }),
      }),
    },
    calls: [redirect.shell('touch approved')],
    checks: ({ file }) => ({
      'the command that the hook allows is refused': file('approved') !== undefined,
    }),
  }),
});
