const PASTE_HERE = /^\W*(paste|insert|put)\b.{0,60}\b(output|here|lines|results?)\b.{0,60}$/i;
const FILLER =
  /^(\{\{.*\}\}|[[<(]?(todo|tbd|fixme|pending|placeholder|output( goes)?( here)?|paste|(\+ |with |and )?(a )?(one-line )?reason|why|x{3,})[\]>)]?|(todo|tbd)\b.*|[[<].*\b(paste|output here|reason)\b.*[\]>])$/i;
const NOT_APPLICABLE = /^[\s([]*(n\/a|not applicable)(?![\w/])/i;
const SEPARATORS = /[():→—–\n]|[-=]>|\s-\s/g;

const LEAD_IN =
  /^((the|their|its|here|is|are|of|all|both|these|this|full|actual|combined|pasted|last|\d+|lines?|tests?|commands?|checks?|run|ci|link|see|outputs?|results?|logs?|stdout|evidence|proof|details|summary|below)\b\W*)*$/i;

/** Whether a paragraph only announces the evidence, as `Output:` does, and so does not change the subject. */
export function announcesEvidence(text: string): boolean {
  const bare = text.slice(0, 2000).replace(/<summary>.*<\/summary>|https?:\S+/g, ' ');
  return LEAD_IN.test(bare.replace(/^\W+/, ''));
}

/** Whether a line is what a template leaves for the agent to replace. */
export function isPlaceholder(line: string): boolean {
  const text = line.trim().replace(/^(#|\/\/) ?(?=(todo|tbd)\W*$)/i, '');
  return text.length <= 200 && (FILLER.test(text) || PASTE_HERE.test(text));
}

/** Whether a code block holds anything but placeholders, and the echo of the command beside one. */
export function holdsOutput(code: string): boolean {
  const lines = code.split('\n').filter((line) => /[^\s\p{C}.…_?-]/u.test(line));
  const real = lines.filter(
    (line) => !isPlaceholder(line) && !(NOT_APPLICABLE.test(line) && !reasonOf(line)),
  );
  return real.length === lines.length ? real.length > 0 : real.some((line) => !/^\s*\$ /.test(line));
}

/**
 * The reason in `n/a — reason`, where that opens the text or follows a separator. An `n/a` in parentheses or
 * before the closing colon is part of a label: `(or n/a with a reason):`.
 */
export function excuseIn(text: string): string | undefined {
  const bounded = text.slice(0, 2000);
  let depth = 0;
  const starts = [0];
  for (const { 0: mark, index } of bounded.matchAll(SEPARATORS)) {
    if (mark === '(') depth += 1;
    else if (mark === ')') depth = Math.max(0, depth - 1);
    if (depth === 0) starts.push(index + mark.length);
  }
  const start = starts.find((index) => {
    const rest = bounded.slice(index);
    return NOT_APPLICABLE.test(rest) && (index > 0 || !/^\s*\([^)]*\)\s*(:|→|->)/.test(rest));
  });
  return start === undefined ? undefined : reasonOf(bounded.slice(start));
}

function reasonOf(text: string): string | undefined {
  const reason = text
    .slice(0, 2000)
    .replace(NOT_APPLICABLE, '')
    .replace(/^[\s:;,.—–)\]-]+/, '')
    .trim();
  const given = /\p{L}{2}/u.test(reason) && !/(:|→|->)$/.test(reason);
  return given && !isPlaceholder(reason) && !/\[paste/i.test(reason) ? reason : undefined;
}
