import type { Host, Notice } from '../../sdk/index.js';
import { setup } from '../../sdk/kit/index.js';
import { readHooks } from './guardrails/hooks.js';
import { editsUnasked, isSandboxed, readEntries, settingsOf } from './guardrails/setup.js';
import { isTrusted, ownFiles } from './settings.js';
import { SHELL } from './tools.js';

const NOT_OVER_ACP = ['BeforeTool', 'AfterTool', 'SessionStart'];

/** The guards that a turn loses in silence, and that Gemini CLI keeps or speaks of in a terminal and headless. */
export function lostInTurn(host: Host): Notice[] {
  const settings = settingsOf(host);
  const project = settings && isTrusted(host) ? [settings] : [];
  const sources = [...setup.find(host, [''], ownFiles(host)).map(setup.open), ...project];
  const notices = sources.flatMap((source): Notice | [] => {
    const events = NOT_OVER_ACP.filter((event) =>
      readHooks(source).some((hook) => hook.event === event && !hook.untried),
    );
    const message = `Over ACP, Gemini CLI does not run the ${events.join(' and ')} hooks of ${source.file}.`;
    return events.length > 0 ? { code: 'hook_skipped', message } : [];
  });
  if (settings && project.length === 0 && !ownFiles(host).includes(settings.file))
    notices.push({
      code: 'workspace_untrusted',
      message: `Gemini CLI does not trust this folder, and so ignores ${settings.file}.`,
    });
  const denials = project
    .flatMap((source) => readEntries(source, { host, top: host.cwd }).entries)
    .filter(({ decision, file, matches }) => decision === 'deny' && matches && file.endsWith('.toml'));
  const denial = denials.find(({ text }) => /^(write_file|replace|web_fetch|\*)/.test(text));
  if (denial && project.some(editsUnasked))
    notices.push({
      code: 'rules_ignored',
      message: `Over ACP, the approval mode auto_edit passes over the deny rules on edits and fetches in ${denial.file}.`,
    });
  if (project.some(isSandboxed) && denials.some(({ text }) => text.startsWith(SHELL)))
    notices.push({
      code: 'rules_ignored',
      message:
        'Over ACP, Gemini CLI asks about a command that wants to leave the sandbox, though a rule denies it.',
    });
  return notices;
}
