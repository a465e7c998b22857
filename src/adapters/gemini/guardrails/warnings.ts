import type { Notice, NoticeCode } from '../../../sdk/index.js';

/** These come from the lab, leave the setup working, or are about a hook's run or an import, which harn judges by itself. */
const HARMLESS =
  /^(The following project-level hooks|Hook\(s\) \[|.* deprecated and will be removed|\[ImportProcessor\]|Skill conflict detected|Ripgrep is not available)/;

const CODES: [RegExp, NoticeCode][] = [
  [/Policy file/, 'rules_ignored'],
  [/\bhook/i, 'hook_failed'],
  [/\bMCP\b/, 'mcp_unavailable'],
];

/** What a headless run printed. A warning goes on over its indented lines, and one on the settings up to its link. */
export function warnings({ stderr }: { stderr: string }): Notice[] {
  const found = stderr.matchAll(
    /^(?:\[(?:WARNING|ERROR)\] )?(Invalid configuration in [\s\S]*?)(?=Please fix)|^(?:\[(?:WARNING|ERROR)\] |(?=\[[A-Z]+\] Policy file|Invalid hook event|Agent loading error|Security Warning))(.*(?:\n(?: +|Invalid policy|Pattern:|Rule #).*)*)/gm,
  );
  return [
    ...new Set(
      [...found].map(([, settings, other]) =>
        (settings ?? other ?? '')
          .replace(/^WARNING: /i, '')
          .replace(/\s+/g, ' ')
          .trim(),
      ),
    ),
  ]
    .filter((message) => !HARMLESS.test(message))
    .map((message) => ({
      code: CODES.find(([words]) => words.test(message))?.[1] ?? 'settings_ignored',
      message,
    }));
}
