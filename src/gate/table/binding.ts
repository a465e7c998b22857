import { spansOf, textOf } from '../markdown/inline.js';

/** What a cell of the Commands table says about its slot. */
export type Binding =
  | { state: 'bound'; command: string }
  | { state: 'unbound' }
  | { state: 'excused'; reason: string }
  | { state: 'ambiguous'; problem: string; hint: string };

const UNFILLED = /^((todo|tbd)(?![\w./-])|[-—–.…?\s]*$|\{\{[^}]*\}\}$|<[^<>]*>$)/i;
const NOT_APPLICABLE = /^\(?(n\/a|n\.a\.|none|not applicable)(?![\w/-]|\.\w)/i;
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
  if (!first?.code || !/^(\([^()]*\)\.?|[—–#-][^`]*|→.*|\.?)$/.test(remark) || /^--?\w/.test(remark)) {
    return unclear('it is not clear which part of the cell is the command');
  }
  const command = first.text.trim();
  return UNFILLED.test(command) ? { state: 'unbound' } : { state: 'bound', command };
}
