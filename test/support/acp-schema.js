import { createRequire } from 'node:module';
import Ajv from 'ajv/dist/2020.js';

const { $defs } = createRequire(import.meta.url)('@agentclientprotocol/sdk/schema/v1/schema.unstable.json');
const ajv = new Ajv({ strict: false, validateFormats: false }).addSchema({ $defs }, 'acp');

/** Agents that predate config options take their model this way. The published schema no longer has it. */
const RETIRED = 'session/set_model';

function definitionOf({ method, result }) {
  if (!method) return result?.outcome && 'RequestPermissionResponse';
  // The protocol leaves these names to extensions.
  if (method.startsWith('_')) return undefined;
  const name = Object.keys($defs).find(
    (key) => $defs[key]['x-method'] === method && !key.endsWith('Response'),
  );
  if (!name && method !== RETIRED) throw new Error(`The protocol has no method ${method}.`);
  return name;
}

/** Gives a client's message back, or throws if the protocol's published schema does not allow it. */
export function conforming(message) {
  const name = definitionOf(message);
  if (name && !ajv.validate(`acp#/$defs/${name}`, message.params ?? message.result))
    throw new Error(`${JSON.stringify(message)} is no ${name}: ${ajv.errorsText()}`);
  return message;
}
