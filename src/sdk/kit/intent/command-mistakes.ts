// Ways to write a rule for commands that no real command matches.

import type { Mistake, SetupPlace } from '../../index.js';
import { expandBraces } from './mend.js';
import { scriptsOf } from './typed-commands.js';

/** Tools whose tasks have colons in their names, and programs whose arguments do. */
const USES_COLONS =
  /^(npm run|(npx|pnpm|yarn|bun|deno|rake|rails|bundle|composer|php|gradle|mvn|nx|turbo|task|just|make|mise|moon|docker|scp|rsync|heroku|sf|sfdx)\b)/;
/** After these, `.*` and `{a,b}` are the shell's own. */
const TAKES_FILES =
  /^(sudo )?(rm|cat|ls|cp|mv|mkdir|touch|chmod|chown|source|git (add|rm|checkout|restore))\b/;
const READS_A_PIPE =
  /^[* ]*(sudo )?(\w*sh|python\d?|node|perl|ruby|grep|rg|head|tail|jq|xargs|tee|wc|sort|uniq|cut|tr|sed|awk|less|base64|nc|iex)\b/;
/** Nobody runs these without saying on what. */
const NEEDS_MORE =
  /^(sudo|((sudo )?(rm|rmdir|mv|cp|dd|chmod|chown|kill|pkill|killall|curl|wget|ssh|scp|rsync|nc|eval|mkfs|shred)( -\w+)*( 777)?)|git|gh|npm|npx|pip|docker|kubectl( delete| apply)?|terraform|aws|gcloud|az|git (clean|branch -D))$/;

const unquoted = (text: string): string => text.replace(/"[^"]*"|'[^']*'/g, '""');
const isPattern = (text: string): boolean => text.includes('*');

function fromRegExp(text: string): string | string[] {
  const bare = unquoted(text);
  const hasDotStar = TAKES_FILES.test(text)
    ? /(^\w+| -\w+)\.\*/.test(bare)
    : /^\.\*| \.\*|\w\.\*.|^(git|npm|docker|kubectl)( [\w-]+)*\.\*$/.test(bare);
  if (!hasDotStar && !/^\^|\w\$$|\*\$$|\\[sb][+*]|\.\+|(?<!\$)\([\w -]+(\|[\w -]+)+\)/.test(bare))
    return text;
  return expandBraces(
    text
      .replace(/^\^|\$$|\\b/g, '')
      .replace(/\\s[+*]?/g, ' ')
      .replace(/\.[*+]/g, '*')
      .replace(/\\([.|])/g, '$1')
      .replace(/\(([\w -]+(?:\|[\w -]+)+)\)/, (_, list: string) => `{${list.replaceAll('|', ',')}}`),
  );
}

function fromList(text: string): string | string[] {
  if (unquoted(text) !== text) return text;
  if (/\*, ?\w/.test(text)) return text.split(/, ?/);
  if (!TAKES_FILES.test(text) && /(^| )\{[\w ,-]+\}/.test(text)) return expandBraces(text);
  const parts = text.split(/(?<=[\w*])\|(?=\w)/);
  return parts.slice(1).some((part) => READS_A_PIPE.test(part)) ? text : parts;
}

function fromColons(text: string): string {
  const [, words = '', rest = ''] = /^([\w -]+):(?!\*$)(.+)$/s.exec(text) ?? [];
  const isParting =
    /^([\w-]+|(git|docker) [\w-]+|rm -\w+|(pnpm|yarn|bun) (add|remove))$/.test(words) ||
    (/^(\*.|--?\w)/.test(rest) && !USES_COLONS.test(words) && !words.endsWith('localhost'));
  if (!isParting) return text;
  const parted = words.includes(' ') ? rest : rest.replace(/^([\w-]+):(?!\*$|\/\/)/, '$1 ');
  return `${words} ${parted.replace(/^\*(:?\*)+$/, '*')}`;
}

/** Whether `db:*` was meant for tasks such as `db:reset`, since the project has no task `db`. */
function meansTasks(prefix: string, place: SetupPlace): boolean {
  if (/\b(rails|rake) db$/.test(prefix)) return true;
  const name = /^(?:npm run|(?:pnpm|yarn|bun)(?: run)?) (\S+)$/.exec(prefix)?.[1];
  const scripts = name ? scriptsOf(place) : [];
  // These are the package manager's own commands too.
  if (
    /^(pnpm|yarn|bun) (install|add|remove|publish|update|upgrade|list|why|audit|pack|test|build)$/.test(
      prefix,
    )
  )
    return false;
  return !scripts.includes(name ?? '') && scripts.some((script) => script.startsWith(`${name}:`));
}

function fromPartOfWord(text: string, place: SetupPlace): string {
  const prefix = /^(.*):\*$/s.exec(text)?.[1];
  if (!prefix) return text;
  if (meansTasks(prefix, place)) return `${prefix}*`;
  return /(=|:\/\/|\w-|^\S+\/|\/\/(localhost|127\.0\.0\.1))$/.test(prefix) ? `${prefix}*` : text;
}

export const COMMAND_MISTAKES: Mistake[] = [
  [
    'A rule takes the command itself, without the name of a parameter.',
    (text) => text.replace(/^(command|cmd)[:=] ?(?!\*$)/, ''),
  ],
  [
    'Each space in a rule counts, and a command has no such space.',
    (text) =>
      unquoted(text) === text
        ? text
            .trim()
            .replace(/ +/g, ' ')
            .replace(/ :\*$|: \*$/, ' *')
        : text,
  ],
  ['A rule is no regular expression: its only wildcard is *.', fromRegExp],
  ['A rule holds one pattern, and no list of them.', fromList],
  ['A colon is matched as a colon, except in a :* at the very end.', fromColons],
  [
    'Before a closing :*, a star is matched as a star.',
    (text) => text.replace(/^(.*\*.*?):\*$/s, (_, prefix: string) => `${prefix.replace(/\*$/, '')}*`),
  ],
  ['A closing :* stands for further words, and not for the rest of a word.', fromPartOfWord],
  [
    'A rule is matched from the start of a command, and no command starts so.',
    (text) =>
      /^(--?\w|(DROP|TRUNCATE|DELETE FROM)\b|drop (table|database))/.test(text)
        ? `*${text.replace(/[: ]?\*$/, '')}*`
        : text,
  ],
  [
    'A pipe is matched with a space on each side.',
    (text) => (isPattern(text) && unquoted(text) === text ? text.replace(/(?<=\*)\|(?=\w)/, ' | ') : text),
  ],
];

/** For a deny or ask rule. To allow only the bare program may be meant. */
export const EXACT_COMMAND: Mistake = [
  'Without a wildcard it matches only this very text, which is no whole command.',
  (text) => (NEEDS_MORE.test(text) ? `${text} *` : text),
];
