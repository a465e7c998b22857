import { mapTexts } from '../../base/text/json-object.js';
import { replaceSecrets, SECRET_NAME, secretsOf } from '../../base/text/secret-shapes.js';
import { hideSecrets, REDACTED, redactKnown } from '../../base/text/secrets.js';
import type { MockStep } from '../mock/types.js';

/** Each is searched for in every step. */
const MAX_SECRETS = 1000;

/** A line of a `.env` file or of `env`, after the number that a tool may give it. */
const VARIABLE = /^[ \d]{0,8}[\t→]?(?:export )?([A-Z][A-Z\d_]{0,60})=["']?([^\s"']{1,500})/gm;

/** The secrets among variables that a tool showed the model, which may have used one with nothing to mark it. */
export function secretsShownIn(output: string, known: number): string[] {
  if (known >= MAX_SECRETS) return [];
  const values = [...output.matchAll(VARIABLE)].flatMap(([, name = '', value = '']) =>
    SECRET_NAME.test(name) || value.includes('@') ? secretsOf({ [name]: value }) : [],
  );
  // A piece of a string would keep all of it in memory.
  return values.slice(0, MAX_SECRETS).map((value) => Buffer.from(value).toString());
}

/** In source code, what follows `key=` is mostly a short word, a member or a call. */
const CODE = /^([a-z]{1,7}|[a-z_]+(\.[a-z_]+)+)$|^[a-z_.]+[([]/i;

const hideInFile = (text: string): string =>
  replaceSecrets(redactKnown(text), (value) => (CODE.test(value) ? value : REDACTED));

/** The step without its secrets, or nothing if it has none. */
export function withoutSecrets(step: MockStep): MockStep | undefined {
  const isFile = step.write ?? step.edit ?? /patch/.test(step.tool?.name ?? '');
  const hide = isFile ? hideInFile : hideSecrets;
  // In a tool's input, a field's name may be all that marks a secret.
  const named = JSON.parse(JSON.stringify(step), (name, value) =>
    typeof value === 'string' && SECRET_NAME.test(name) && !hide(`${name}="${value}"`).includes(value)
      ? REDACTED
      : value,
  );
  const hidden: MockStep = mapTexts(named, hide);
  return JSON.stringify(hidden) === JSON.stringify(step) ? undefined : hidden;
}
