// All that a built-in adapter may import of the host. Each export is also in the `helpers` of a plugin's hook.

import { isWithin, upwards } from '../../base/paths.js';
import { isObject, mapValues, tryParse } from '../../base/text/json-object.js';
import type { Helpers } from '../index.js';
import { count, flag, listOf, maybe, objectOf, recordOf, text } from './fields.js';
import { decide, list, words } from './rules/rules.js';
import * as edits from './setup/edits.js';
import * as entries from './setup/entries.js';
import { find, folders, open, read, unread } from './setup/files.js';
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
export const json: Helpers['json'] = Object.freeze({ isObject, mapValues, parse: tryParse });
export const paths: Helpers['paths'] = Object.freeze({ isWithin, upwards });
export const rules: Helpers['rules'] = Object.freeze({ list, decide, words });
export const setup: Helpers['setup'] = Object.freeze({
  folders,
  find,
  unread,
  open,
  read,
  ...edits,
  ...entries,
});
export const uses: Helpers['uses'] = Object.freeze({ ...oneShotUses });
