// All that a built-in adapter may import of the host. Each export is also in the `helpers` of a plugin's hook.

import { isWithin, upwards } from '../../base/paths.js';
import { firstOfEach, isObject, listOr, mapValues, objectOr, tryParse } from '../../base/text/json-object.js';
import { shellQuote, shellWord } from '../../base/text/shell-word.js';
import type { Helpers } from '../index.js';
import { count, flag, listOf, maybe, objectOf, recordOf, text } from './fields.js';
import { choose } from './intent/choose.js';
import * as commands from './intent/commands.js';
import { mend } from './intent/mend.js';
import * as names from './intent/names.js';
import { splitNeed } from './intent/needs.js';
import { isIgnored, meansRoot } from './intent/path-mistakes.js';
import * as pathPatterns from './intent/paths.js';
import { matchesWildcards } from './rules/patterns.js';
import { allowsAsReading, decide, list, words } from './rules/rules.js';
import * as edits from './setup/edits.js';
import * as entries from './setup/entries.js';
import { exists, find, folders, open, read, unread } from './setup/files.js';
import { ignoreFile } from './setup/ignore-file.js';
import * as markdownFiles from './setup/markdown.js';
import * as mends from './setup/mends.js';
import * as setupParts from './setup/parts.js';
import { bashOnPath } from './setup/stand-in.js';
import { under } from './setup/under.js';
import * as oneShotUses from './uses.js';

export { acp } from './acp/acp.js';
export { claims } from './claims.js';
export { classify } from './classify.js';
export { jsonRpc } from './json-rpc.js';

export const fields: Helpers['fields'] = Object.freeze({
  text,
  flag,
  count,
  objectOf,
  listOf,
  recordOf,
  maybe,
});
export const intent: Helpers['intent'] = Object.freeze({
  fits: matchesWildcards,
  mend,
  ...commands,
  ...pathPatterns,
  meansRoot,
  isIgnored,
  ...names,
  choose,
  splitNeed,
});
export const json: Helpers['json'] = Object.freeze({
  isObject,
  objectOr,
  listOr,
  mapValues,
  firstOfEach,
  parse: tryParse,
});
export const markdown: Helpers['markdown'] = Object.freeze({ ...markdownFiles });
export const parts: Helpers['parts'] = Object.freeze({ ...setupParts });
export const paths: Helpers['paths'] = Object.freeze({ isWithin, upwards });
export const rules: Helpers['rules'] = Object.freeze({ list, decide, words, allowsAsReading });
export const setup: Helpers['setup'] = Object.freeze({
  folders,
  exists,
  find,
  under,
  unread,
  open,
  read,
  ...edits,
  ...entries,
  ...mends,
  ignoreFile,
  bashOnPath,
});
export const shell: Helpers['shell'] = Object.freeze({ quote: shellQuote, word: shellWord });
export const uses: Helpers['uses'] = Object.freeze({ ...oneShotUses });
