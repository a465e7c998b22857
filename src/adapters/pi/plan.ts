import type { Host, Invocation, Refusal, TurnRequest } from '../../sdk/index.js';
import { extensionFor } from './extension.js';
import { STATE_REQUEST } from './messages.js';
import { serverFiles, serversIn } from './settings.js';

const HERMETIC = [
  '--no-approve',
  '--no-extensions',
  '--no-skills',
  '--no-prompt-templates',
  '--no-context-files',
];

export function plan(request: TurnRequest, host: Host): Invocation | Refusal {
  const refusal = refuse(request, host);
  if (refusal) return refusal;
  const { model, effort, resume, hermetic } = request;
  const args = ['--mode', 'rpc'];
  const files: Record<string, string> = {};
  const attach = (flag: string, name: string, text: string | undefined): void => {
    if (text === undefined) return;
    files[name] = text;
    args.push(flag, `{file:${name}}`);
  };

  if (model) args.push('--model', model);
  if (effort) args.push('--thinking', effort);
  if (resume) args.push(request.fork ? '--fork' : '--session', resume);
  if (request.continue) args.push('--continue');
  if (request.ephemeral) args.push('--no-session');
  if (hermetic) args.push(...HERMETIC);
  if (hermetic && request.mcpServers) args.push('--extension', 'builtin:mcp');
  // An empty file keeps pi from looking for the operator's SYSTEM.md and APPEND_SYSTEM.md.
  const blank = hermetic ? '' : undefined;
  attach('--system-prompt', 'system.md', request.systemPrompt ?? blank);
  attach('--append-system-prompt', 'instructions.md', request.instructions ?? blank);
  attach('--extension', 'harn.js', extensionFor(request));
  return { args, files, input: [STATE_REQUEST], hostCapsTurns: request.maxTurns !== undefined };
}

function refuse(request: TurnRequest, host: Host): Refusal | undefined {
  if (request.resume && /[/\\]|\.jsonl$/.test(request.resume)) {
    return {
      refusal: `pi would take "${request.resume}" for the path of a session file.`,
      hint: "Give the sessionId of an earlier turn's result.",
    };
  }
  if (request.ephemeral && (request.resume || request.continue)) {
    return {
      refusal: 'pi cannot go on with a stored conversation without storing the turn.',
      hint: 'Leave out --ephemeral, or use --fork to keep the original as it is.',
    };
  }
  const wanted = Object.keys(request.mcpServers ?? {}).map((name) => name.replaceAll('-', '_'));
  if (wanted.length === 0) return undefined;
  const { user, project } = serverFiles(host);
  const configured = (request.hermetic ? [user] : [user, project]).flatMap((file) => serversIn(file, host));
  const twin = configured.find(({ name }) => wanted.includes(name.replaceAll('-', '_')));
  if (twin) {
    return {
      refusal: `pi would start the server "${twin.name}" of ${twin.file} in place of this turn's.`,
      hint: "Give this turn's server another name.",
    };
  }
  if (!request.hermetic || configured.every(({ written }) => written.enabled === false)) return undefined;
  return {
    refusal: `pi cannot start this turn's MCP servers without those of ${user}.`,
    hint: 'Leave out --hermetic or the servers.',
  };
}
