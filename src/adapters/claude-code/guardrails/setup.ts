import * as z from 'zod';
import type { FoundSetup, Host } from '../../../sdk/index.js';
import { fields, setup } from '../../../sdk/kit/index.js';
import { readRule } from '../rules/examples.js';

const settingsSchema = fields.objectOf({ disabledMcpjsonServers: fields.listOf(z.string()) });

const SETTINGS = ['.claude/settings.json', '.claude/settings.local.json'];
const EXERCISED = ['Bash', 'Write', 'Read', 'Edit'];

export function readSetup(host: Host, top: string): FoundSetup {
  const folders = setup.folders(host, top);
  const settings = setup.find(host, [host.cwd], SETTINGS).map(setup.open);
  const serverFiles = setup.find(host, folders, ['.mcp.json']).map(setup.open);
  const atTop = top === host.cwd ? [] : setup.find(host, [top], SETTINGS);
  const disabled = settings.flatMap(({ value }) => settingsSchema.parse(value)?.disabledMcpjsonServers ?? []);
  return {
    files: [...settings, ...serverFiles, ...atTop].map(({ file }) => file),
    rules: settings.flatMap((file) =>
      setup.rules(file, (text, decision) => readRule(text, decision, { cwd: host.cwd, top })),
    ),
    hooks: settings.flatMap(setup.hooks).map(({ written, ...hook }) => {
      const { fires, matches } = setup.firing(
        hook.event,
        (name) => matchesName(hook.matcher, name),
        EXERCISED,
      );
      return {
        ...hook,
        command: written.args ? undefined : hook.command,
        fires: fires && !written.if,
        matches,
      };
    }),
    servers: serverFiles
      .flatMap((file) => setup.servers(file, 'mcpServers'))
      .filter(({ name }) => !disabled.includes(name)),
    // Claude Code takes comments out on purpose.
    instructions: setup
      .find(host, folders, ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'])
      .map(({ file, text }) => ({ file, text: text.replace(/^---\r?\n.*?\n---|<!--.*?-->/gs, '\n') })),
  };
}

/** Plain names must match exactly, and anything else is a regular expression. */
function matchesName(matcher: string | undefined, name: string): boolean {
  if (!matcher || matcher === '*') return true;
  if (/^[\w|, -]+$/.test(matcher)) return matcher.split(/\s*[|,]\s*/).includes(name);
  try {
    return new RegExp(matcher).test(name);
  } catch {
    return false;
  }
}
