const NAME = String.raw`[\w-]{0,40}(?:key|token|secret|pass(?:w(?:or)?d|phrase)?|pwd|auth(?:orization)?|credentials?|cookie|sig(?:nature)?)(?:[_-][\w-]{1,20})?`;
/** A quoted value may lack its end, as in the line that a parser complains of. */
const VALUE = String.raw`(?<=")(?:[^"\\\n]|\\.)+|(?<=')[^'\n]+|(?:[^\s"'\`&]|&(?!&|\w+=))+`;
const SCHEME = '(?:(?:bearer|basic|token) +)?';

/** Each matches what leads up to a secret, and then the secret. */
const SHAPES = [
  String.raw`(-----BEGIN [A-Z ]*PRIVATE KEY-----\s*)([^-]+)`,
  String.raw`(://[^\s/:@]*:)([^\s/"']+)(?=@)`,
  String.raw`(://)([\w-]{20,})(?=@)`,
  String.raw`(hooks\.slack\.com/services/|discord\.com/api/webhooks/)([\w/-]+)`,
  String.raw`(\bbearer +|\bauthorization: *(?:basic|token) +)(?![a-z]+(?:[.,]?\s|\.?$))([\w.~+/=-]{6,})`,
  // A schema's complaint names a misspelt key, which its reader must see.
  String.raw`((?<![\w-])(?!(?<=unrecognized )key: ")${NAME}(?:=["']?|["']? *[=:] *["'])${SCHEME})(${VALUE})`,
  // Prose has colons too, so here a plain word is no secret.
  String.raw`((?<![\w-])${NAME}(?:: +| = )${SCHEME})(?![a-z_.]+(?![\w+/=@!#-]))(${VALUE})`,
  String.raw`((?<![\w-])--(?!no-)${NAME}(?<!-stdin) +["']?)(?!-|(?:is|and|or|to|needs|takes)\s)(${VALUE})`,
  String.raw`(\b(?:mysql\w*|mariadb)\b[^\n|;&]{0,200}? -p["']?|\b(?:sshpass|login|mongo\w*)\b[^\n|;&]{0,200}? -p ?["']?|\bredis-cli\b[^\n|;&]{0,200}? -a ["']?)(${VALUE})`,
  String.raw`(\bcurl\b[^\n|;&]{0,200}? (?:-u|--user)[ =]?["']?[^\s:]*:)(${VALUE})`,
  String.raw`()(?<![\w-])((?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|npm_(?!config|package|lifecycle)|hf_|AIza|A[KS]IA)(?=[\w-]*\d)[\w-]{16,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`,
].map((source) => new RegExp(source, 'gi'));

/** Switches, decisions, small numbers, stock passwords, paths, wildcards, and what only points to a secret. */
const HARMLESS = [
  /^(true|false|null|none|yes|no|on|off|allow|ask|deny|\d{1,5}|postgres|password|secret|example|test|admin|root|bearer|basic|token|\W*)$/i,
  /^(\$[{(A-Z_]|[<{]|\[redacted|[~.]*\/(?![A-Za-z\d+/]{39}$))|\$\(/,
  /^[A-Z_]+_(KEY|TOKEN|SECRET|PASSWORD)$/,
];
const isHarmless = (value: string): boolean => HARMLESS.some((pattern) => pattern.test(value));

/** Replaces each value that its form, or the words before it, show to be a secret. */
export function replaceSecrets(text: string, replace: (secret: string) => string): string {
  const one = (whole: string, lead: string, found: string): string => {
    const value = /["']$/.test(lead) ? found : found.replace(/[:*),;.}]{1,8}$/, '');
    return isHarmless(value) ? whole : lead + replace(value) + found.slice(value.length);
  };
  return SHAPES.reduce((rest, shape) => rest.replace(shape, one), text);
}

export function secretsIn(text: string): string[] {
  const found: string[] = [];
  replaceSecrets(text, (secret) => {
    found.push(secret);
    return secret;
  });
  return found;
}

export const SECRET_NAME: RegExp = /key|token|secret|pass|pwd|auth(?!or(?!iz))|credential|cookie/i;
const PUBLIC_NAME = /(^|[_-])(env|model|region|host|name|version|level|type|accept)$/i;

/** The secrets among variables or headers. Under any name, a long word may be one. */
export function secretsOf(variables: Readonly<Record<string, unknown>>): string[] {
  return Object.entries(variables).flatMap(([name, whole]) => {
    const value = String(whole ?? '').replace(/^(bearer|basic|token) /i, '');
    const isSecret = SECRET_NAME.test(name) || (!PUBLIC_NAME.test(name) && /^[^\s/]{12,}$/.test(value));
    return [...(isSecret && !isHarmless(value) ? [value] : []), ...secretsIn(value)];
  });
}
