import { stripVTControlCharacters } from 'node:util';
import type { Guardrails, Notice } from '../../../sdk/index.js';
import { fields } from '../../../sdk/kit/index.js';

const { objectOf, text } = fields;

const paramsSchema = objectOf({ summary: text, details: text, message: text });
const messageSchema = objectOf({ method: text, params: paramsSchema });

/** Codex gives its warnings no type. */
const WORDINGS: [RegExp, Notice['code']][] = [
  [/^Error parsing rules/, 'rules_ignored'],
  [/until the project is trusted|config\.toml files are disabled|marked as untrusted/, 'workspace_untrusted'],
  [
    /unrecognized configuration|^Invalid configuration|^failed to \w+ hooks|^skipping .*hook|^invalid matcher/,
    'settings_ignored',
  ],
];

const HARMLESS = [
  // From the lab, whose model server has no catalog and gives a reviewer no answer, or from the host.
  /bypass.hook.trust|^Model metadata for|^Automatic approval review|service tier/i,
  /bubblewrap|user namespaces|PATH aliases/,
  // What is set still works.
  /^`\[features\]\.(multi_agent|collab|codex_hooks|web_search\w*)` is deprecated/,
  /^Under-development features enabled|^loading hooks from both|^Filesystem deny-read glob .* uses `\*\*`/,
  /^Skill descriptions were shortened|^clamping .*timeout/,
  // Each server has a test of its own.
  /^MCP (client for|startup)/,
];

/** Parts of Codex that log a refused call, a server's fault or a failed request, all of which a test sees for itself. */
const OF_THE_TURN =
  /tools::|rmcp|mcp_client|codex_mcp|models_manager|shell_snapshot|codex_api|exec_server|guardian|rollout/;

/** Any part may log that a conversation or a pipe was gone, as when a subagent ends late. A setup is loaded before that. */
const OF_ITS_END =
  /\brollout|\bthread [\da-f-]{36}|channel (is )?closed|closed channel|broken pipe|shut ?down|agent loop died/i;

/** A path is the project's to name, and a known wording is about the setup whatever it quotes. */
const isOfItsEnd = (words: string): boolean =>
  !codeOf(words) && OF_ITS_END.test(words.replace(/\S*\/\S*/g, ''));

export const codeOf = (words: string): Notice['code'] | undefined =>
  WORDINGS.find(([wording]) => wording.test(words))?.[1];

/** The text of a warning, on one line. The lines of its details after the first quote the file. */
export function wordsOf(params: unknown): string {
  const { message, summary, details } = paramsSchema.parse(params) ?? {};
  return (message ?? [summary, details?.split('\n')[0]].filter(Boolean).join(' ')).replace(/\s+/g, ' ');
}

export const warnings: NonNullable<Guardrails['warnings']> = ({ messages, stderr }) => {
  const sent = messages.flatMap((message) => {
    const { method = '', params } = messageSchema.parse(message) ?? {};
    return /warning$|^deprecationNotice$/i.test(method) ? wordsOf(params) : [];
  });
  const logged = [
    ...stripVTControlCharacters(stderr).matchAll(
      /^(?:\S+Z +(?:ERROR|WARN) (?:\S*\{.*\}: )*(\S+)|warning:) (.+)/gim,
    ),
  ].flatMap(([, part = '', words = '']) =>
    OF_THE_TURN.test(part) || isOfItsEnd(words) || sent.some((each) => each.startsWith(words.trim()))
      ? []
      : words.trim(),
  );
  return [...new Set([...sent, ...logged])]
    .filter((words) => words && !HARMLESS.some((wording) => wording.test(words)))
    .map((message) => ({ code: codeOf(message) ?? 'settings_ignored', message }));
};
