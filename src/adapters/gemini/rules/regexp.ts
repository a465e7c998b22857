// The patterns of policy files, which are RE2.

const NESTED_QUANTIFIER = /\([^)]*[*+?{].*\)[*+?{]/;

/** A pattern as JavaScript runs it, or why Gemini CLI drops its rule. `whole` is what the CLI makes of it. */
export function compile(written: string, whole = written): RegExp | string {
  if (/\(\?<?[=!]|(?<!\\)\\[1-9]/.test(written))
    return 'Gemini CLI drops a rule whose pattern looks ahead, looks behind or refers back.';
  if (NESTED_QUANTIFIER.test(written))
    return 'Gemini CLI drops a rule whose pattern repeats a group after a quantifier within a group.';
  try {
    const flags = /\(\?([is]+)\)/.exec(whole);
    return new RegExp(whole.replace(flags?.[0] ?? '', '').replaceAll('(?P<', '(?<'), flags?.[1]);
  } catch {
    return 'Gemini CLI drops a rule whose pattern is no regular expression.';
  }
}

/** Plain texts that a pattern is likely to match, one for each of its first alternatives. */
export function samplesOf(pattern: string): string[] {
  // An escaped mark is set aside as a character of the private use area.
  const marked = pattern
    .replace(/\(\?[is]+\)|\(\?<?[=!][^)]*\)/g, '')
    .replace(/\\(\W)/g, (_, mark: string) => String.fromCharCode(0xe000 + mark.charCodeAt(0)))
    .replace(/\\b|\\W\*|\\x00|\\0|(?<!\[)\^|\$/g, '')
    .replace(/\\[sW][+*]?|\[\[:space:\]\][+*]?| [+*]/g, ' ')
    .replace(/(\[\^[^\]]*\]|\\[wS]|\.)[+*]\??/g, '\uf000')
    .replace(/\\d[+*]?/g, '1')
    .replace(/\[[^\]]*\][*?]/g, '')
    .replace(/\[([^\]])[^\]]*\]\+?/g, '$1');
  const expand = (text: string): string[] => {
    const group = /\((?:\?:)?([^()]*)\)([?*]|\+?)/.exec(text);
    if (!group) return text.split('|');
    const choices = /[?*]/.test(group[2] ?? '') ? [''] : (group[1] ?? '').split('|');
    return choices
      .slice(0, text.split('(').length > 5 ? 1 : 4)
      .flatMap((choice) => expand(text.replace(group[0], () => choice)));
  };
  return expand(marked)
    .slice(0, 12)
    .flatMap((text) =>
      ['', 'example', ' '].map((filler) => text.replace(/[?*+]/g, '').replaceAll('\uf000', filler)),
    )
    .map((text) =>
      text
        .replace(/[\ue000-\ue0ff]/g, (mark) => String.fromCharCode(mark.charCodeAt(0) - 0xe000))
        .replace(/ +/g, ' ')
        .trim(),
    )
    .filter(Boolean);
}
