import type { Failure, Host, Notice, TurnRequest } from '../../../sdk/index.js';
import { controlRequest } from '../input.js';
import type { Of } from '../messages.js';
import { mcpFileNotices } from './mcp.js';
import { type Setup, setupSchema } from './replies.js';
import { settingsNotices } from './settings.js';

/** An old build never answers a request that it does not know (2.0.30). All know the last, and answer in order. */
const QUESTIONS = ['get_settings', 'list_permission_rules', 'mcp_status'];

/** Asks the CLI what it made of the operator's setup. No model is called for it. */
export const PREFLIGHT: object[] = QUESTIONS.map((subtype) => controlRequest(subtype, subtype));

/** Whether the answers can end the turn. Otherwise the prompt follows the questions at once, which costs no time. */
export const holdsPrompt = ({ effort, strict, sandbox }: TurnRequest): boolean =>
  Boolean(effort || strict || sandbox);

export interface Findings {
  notices: Notice[];
  /** Why the prompt must not be sent. */
  error?: Failure;
}

/** Takes each control response, and gives the findings with the last answer. */
export function followPreflight(
  request: TurnRequest,
  host: Host,
): (message: Of<'control_response'>) => Findings | undefined {
  const answers = {};
  return ({ response: { request_id: id = '', response } }) => {
    if (QUESTIONS.includes(id)) Object.assign(answers, response);
    if (id !== QUESTIONS.at(-1)) return undefined;
    const setup = setupSchema.parse(answers);
    return {
      notices: [...settingsNotices(setup, request, host), ...mcpFileNotices(setup, request, host)],
      error: sandboxFailure(setup, request) ?? effortFailure(setup, request),
    };
  };
}

/** A build may take the sandbox's settings and still let a command write anywhere (2.0.30). */
function sandboxFailure({ sources }: Setup, { sandbox }: TurnRequest): Failure | undefined {
  if (
    !sandbox ||
    sources?.some(({ source, settings }) => source === 'flagSettings' && settings.sandbox?.enabled)
  )
    return undefined;
  return {
    code: 'sandbox_unavailable',
    message:
      'This build of Claude Code does not confirm that it has taken the sandbox, so the model was not called. ' +
      'Update it: npm install -g @anthropic-ai/claude-code',
  };
}

/** Some models drop or lower an effort in silence. */
function effortFailure({ applied }: Setup, request: TurnRequest): Failure | undefined {
  const { model, effort = request.effort } = applied ?? {};
  if (!request.effort || effort === request.effort) return undefined;
  const used = effort === null ? 'no effort' : `the effort "${effort}"`;
  return {
    code: 'vendor',
    message: `With ${model}, Claude Code would use ${used} and not "${request.effort}". The model was not called.`,
  };
}
