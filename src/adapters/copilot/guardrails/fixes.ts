import { join, relative } from 'node:path';
import type { Fixes, RulePattern } from '../../../sdk/index.js';
import { intent, setup, shell } from '../../../sdk/kit/index.js';
import { HOOKS_FOLDER } from './hook-files.js';
import { FIRST_LINE, RULES_SCRIPT } from './rules-script.js';
import { rootOf } from './settings.js';

const SCRIPT = `${HOOKS_FOLDER}/rules.sh`;
const HOOK = { type: 'command', bash: `bash ${SCRIPT}` };

const REQUIRES = [
  'Copilot must trust the folder: where it does not, copilot -p skips every hook in silence.',
  "Copilot's hook needs bash, and so does not hold under PowerShell.",
];

/** As the script matches it: from the repository's top, with the shell's form of a choice. */
function spelt({ kind, pattern }: RulePattern, from: string): string {
  if (kind === 'mcp') return pattern.includes('/') ? pattern : `${pattern}/*`;
  if (kind === 'run') return pattern.replace(/[\\?[\]()]/g, '\\$&');
  const path = /^[~/]/.test(pattern) ? pattern : join(from, pattern);
  return path.replace(/\{([^{}]*)\}/g, (_, list: string) => `@(${list.replaceAll(',', '|')})`);
}

/** Copilot takes no rules from a project, so each is a line of one hook's script. */
export const fixes: Fixes = {
  rule({ decision, ...wanted }, { host, top }) {
    const { kind, pattern } = wanted;
    // No rule of this kind is ever taken away, so none is needed to keep work as it was.
    if (decision === 'allow') return [];
    if (kind === 'fetch') return 'harn runs Copilot offline, and so cannot see a rule for its web tool work.';
    if (pattern === '*' && decision === 'ask')
      return 'Copilot runs what it takes to be read-only with nobody asked, and a project has no setting against that.';
    const root = rootOf(host, top);
    const script = join(root, SCRIPT);
    if (host.readFile(script)?.startsWith(FIRST_LINE) === false)
      return `The project has a ${SCRIPT} of its own, where harn would write Copilot's rules.`;
    const line = `${decision} ${kind} ${shell.quote(spelt(wanted, relative(root, host.cwd)))}`;
    const costs = [
      ...(kind === 'read'
        ? [`On Copilot, the rule for ${pattern} also holds for any command that names such a file.`]
        : []),
      ...(decision === 'ask' ? ['Under copilot -p and over ACP, what a hook asks about is refused.'] : []),
    ];
    return [
      setup.change(
        join(root, HOOKS_FOLDER, 'rules.json'),
        `run ${SCRIPT} before each call`,
        ({ file, text }) =>
          setup.add({ file, text: text || '{\n  "version": 1\n}\n' }, ['hooks', 'preToolUse'], HOOK),
        { requires: REQUIRES },
      ),
      setup.change(
        script,
        `add the rule ${line}`,
        ({ text }) =>
          text.split(/\r?\n/).includes(line)
            ? text
            : `${(text || RULES_SCRIPT).replace(/(?<!\n)$/, '\n')}${line}\n`,
        { costs },
      ),
    ];
  },
  // The only commands that run unasked are read-only ones, so to ask about those that name a thing keeps it from them.
  withhold(need, place) {
    const { verb, path: pattern } = intent.splitNeed(need);
    return verb === 'read'
      ? fixes.rule({ kind: 'read', pattern, decision: 'ask' }, place)
      : "Copilot's sandbox is each person's own setting, which a project cannot switch on.";
  },
};
