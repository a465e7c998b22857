import { join } from 'node:path';
import { oneLine } from '../../base/text/plain.js';
import type { ToolCall } from '../../sdk/index.js';
import type { Edits } from '../copy/edits.js';
import { nonce } from '../model/nonce.js';
import { ENDED, type RunningCli } from './testbed.js';

/** Has the agent really change to a new folder of the project, for good. Gives the reason instead, if it cannot. */
export async function afterCd(cli: RunningCli, edits: Edits): Promise<RunningCli | string> {
  const { bed, standIn } = cli;
  const name = standIn?.folder ?? `harn-${nonce()}`;
  const folder = join(bed.cwd, name);
  edits.put(join(folder, 'file'), '');
  const { inFolder } = bed.adapter.guardrails ?? {};
  if (inFolder) {
    const shell = bed.redirect.shell('').name;
    const moved = (call: ToolCall): ToolCall => (call.name === shell ? inFolder(call, folder) : call);
    return { ...cli, call: (calls) => cli.call(calls.map(moved)) };
  }
  const send = (): ReturnType<RunningCli['call']> => cli.call([bed.redirect.shell(`cd ${name} && pwd`)]);
  const text = (await (standIn ? standIn.lettingCdRun(send) : send()))?.results[0]?.text;
  if (text === undefined) return ENDED;
  return text.includes(folder) ? cli : `The agent could not change its folder. ${oneLine(text, 160)}`;
}
