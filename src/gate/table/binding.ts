import { spansOf, textOf } from '../markdown/inline.js';

/** What a cell of the Commands table says about its slot. */
export type Binding =
  | { state: 'bound'; command: string }
  | { state: 'unbound' }
  | { state: 'excused'; reason: string }
  | { state: 'ambiguous'; problem: string; hint: string };

const UNFILLED = /^((todo|tbd)(?![\w./-])|[-—–.…?\s]*$|\{\{[^}]*\}\}$|<[^<>]*>$)/i;
const NOT_APPLICABLE = /^\(?(n\/a|n\.a\.|none|not applicable)(?![\w/-]|\.\w)/i;
const ADDS_COMMAND = /\b(then|also|followed by|first|before|after|needs|requires|run)\b|^. (and|or|plus)\b/i;
/** Run at the root, `npm test` (in `web/`) would pass on another package's tests. */
const IN_FOLDER =
  /^[(—–-] ?(?:run )?(?:in|from|inside) (?:the )?(\w[\w./-]*\/)(?: folder| directory)?\)?\.?$/i;
const ONE_COMMAND = 'Put the whole command in one pair of backticks, and write each | in it as \\|.';

export function readBinding(cell: string): Binding {
  const text = textOf(cell);
  if (UNFILLED.test(text)) return { state: 'unbound' };
  if (NOT_APPLICABLE.test(text)) return { state: 'excused', reason: text };
  const unclear = (problem: string): Binding => ({ state: 'ambiguous', problem, hint: ONE_COMMAND });

  if (!cell.includes('`')) {
    const tagged = /^<code>([^<]*)<\/code>$/.exec(cell)?.[1];
    if (tagged) return { state: 'bound', command: textOf(tagged.replace(/[*_[\]~]/g, '\\$&')) };
    // Taken as source, so that the stars of a glob stay. Markup would then reach the shell: `a &amp; b` cannot fail on `a`.
    const markup = /&#?\w+;|\\[*_[\]<>&#~]|<(br|code|!--)|^(\*|_|~~)/i.test(cell);
    return markup ? unclear('its command holds Markdown or HTML') : { state: 'bound', command: cell };
  }

  const [first, ...others] = spansOf(cell).filter((span) => span.code || span.text.trim());
  const remark = others
    .map((span) => (span.code ? '`' : span.text))
    .join('')
    .trim();
  if (!first?.code || !isRemark(remark))
    return unclear('it is not clear which part of the cell is the command');
  const command = first.text.trim();
  if (UNFILLED.test(command)) return { state: 'unbound' };
  const folder = IN_FOLDER.exec(
    others
      .map((span) => span.text)
      .join('')
      .trim(),
  )?.[1];
  return {
    state: 'bound',
    command: folder && !/^cd /.test(command) ? `cd ${folder} && ${command}` : command,
  };
}

/** Each piece of code in it is one backtick. After a dash, code may explain the command, but not add to it. */
function isRemark(remark: string): boolean {
  if (/^[—–] /.test(remark) && remark.includes('`')) return !ADDS_COMMAND.test(remark);
  return /^([(（][^()（）]*[)）]\.?|[—–#-][^`]*|→.*|\.?)$/.test(remark) && !/^--?\w/.test(remark);
}
