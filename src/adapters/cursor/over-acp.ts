import type { AcpDialect, VendorEvent } from '../../sdk/index.js';
import { acp } from '../../sdk/kit/index.js';

const UNCHECKED: VendorEvent = {
  type: 'warning',
  message: 'Cursor does not say whether an MCP server started, and one release is reported to ignore them.',
};

function dialect(): AcpDialect {
  const pending = [UNCHECKED];
  return { message: () => ({ events: pending.splice(0) }) };
}

/** Print mode reads MCP servers from files alone, so a turn that brings its own goes through Cursor's ACP mode. */
export const overAcp = acp({
  launch: ({ model, policy }) =>
    policy?.edit === 'deny' || policy?.edit === 'ask' || policy?.web
      ? {
          refusal: 'With MCP servers, Cursor has no way to restrict edits, and none for web.',
          hint: 'Leave out one of the two.',
        }
      : { args: [...(model ? ['--model', model] : []), 'acp'] },
  launchExpresses: ['model'],
  dialect,
});
