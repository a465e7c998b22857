// Passes on what Claude Code warns of, but for what is known to leave a setup working or to be reported otherwise.
import * as z from 'zod';
import type { Notice } from '../../../sdk/index.js';
import { fields } from '../../../sdk/kit/index.js';
import { isMcpRule } from '../rules/names.js';
import { RETIRED, ruleMeant } from '../rules/tool-names.js';

const { listOf, text } = fields;

const PASSED_OVER = [
  // The rule has a test, which knows whether another rule makes up for it.
  /^Permission \w+ rule.* (is not matched by file permission checks|as a raw string|mixes \* with|has a :\* that is not at the end|reads its braces)/,
  /^Glob patterns in sandbox/,
  // It works, and what more it allows is found as a leak.
  /has a wildcard before the rest of the command|has a \* in a variable's value|can also approve/,
  /Sandboxed commands can.t read your .* by default/,
  // The questions before each turn, or the test of the hook, report these.
  /Invalid permission rule|Unknown hook event|MCP config is not a valid JSON|Invalid or malformed JSON|not (been )?trusted/,
  /^\S+ says: |(blocked|stopped) by (a )?hook|hook (blocking )?(error|feedback)/i,
  // These come from the lab or the machine.
  /Missing environment variables|auto[ _]mode|sandbox (is )?disabled|Commands will run WITHOUT sandboxing|dependencies are missing/i,
  /\binstall(ation|ed| method)|\bPATH\b|auto-?update|ripgrep|keychain|^\(node:\d+\)|^\(Use `node|CPU lacks AVX/i,
];

/** A rule for a tool that is gone loses nothing, and one that is read as another tool's has a test. */
function isAboutKnownRule(line: string): boolean {
  const rule = /^Permission \w+ rule "(.*)" matches no known tool/.exec(line)?.[1];
  if (!rule) return false;
  const { tool, reason } = ruleMeant(rule);
  return Boolean(reason) || RETIRED.includes(tool) || isMcpRule(rule);
}

const asNotices = (lines: string[]): Notice[] =>
  [...new Set(lines.map((line) => line.replace(/^[\s\u26a0-]+/, '').trim()))]
    .filter((line) => line && !PASSED_OVER.some((known) => known.test(line)) && !isAboutKnownRule(line))
    .map((line) => ({ code: 'settings_ignored', message: `Claude Code warns: ${line}` }));

const systemSchema = z.object({
  type: z.literal('system'),
  level: text,
  tag: text,
  content: text,
  plugin_errors: listOf(z.object({ plugin: text, type: text, message: text })),
});

export function warnings({ messages, stderr }: { messages: readonly unknown[]; stderr: string }): Notice[] {
  const streamed = messages.flatMap((message) => {
    const {
      level,
      tag,
      content = '',
      plugin_errors: plugins = [],
    } = systemSchema.safeParse(message).data ?? {};
    return [
      ...((level === 'warning' || level === 'error') && tag !== 'hook_no_verdict' ? [content] : []),
      // The lab has no plugin from elsewhere.
      ...plugins
        .filter(({ type = '' }) => !/not-found|cache-miss|not-installed|network|git-/.test(type))
        .map(({ plugin, message }) => `${plugin}: ${message}`),
    ];
  });
  // An indented line goes on from the one before it.
  return asNotices(
    [...stderr.split(/\n(?![ \t])/), ...streamed].map((each) => each.replace(/\s*\n\s*/g, ' ')),
  );
}

/** `claude doctor` prints sections, each a title and its points. These are about the machine and the account. */
const NOT_THE_SETUP = /^(API connectivity|Remote Control|This machine|Multiple installations|Running:)/;

export function doctorWarnings(output: string): Notice[] {
  return asNotices(
    output
      .split(/\n\s*\n/)
      .filter((section) => !NOT_THE_SETUP.test(section.trim()))
      .flatMap((section) => section.split(/\n(?=- )/).slice(1))
      .map((point) => point.replace(/\s*\n\s*/g, ' ')),
  );
}
