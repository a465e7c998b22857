import type { Guardrails, ToolCall } from '../../../sdk/index.js';
import { doctorWarnings, warnings } from '../notices/warnings.js';
import { redirect } from '../redirect.js';
import { readPathRules } from '../rules/syntax.js';
import { fixes } from './fixes.js';
import { readSetup } from './setup.js';
import { standIn } from './stand-in.js';
import { unattended } from './unattended.js';

/** Claude Code changes no file that the model has not read. */
const read = (path: string): ToolCall => ({ name: 'Read', input: { file_path: path } });

const NOTEBOOK = JSON.stringify({
  cells: [{ id: 'one', cell_type: 'markdown', metadata: {}, source: 'before' }],
  metadata: {},
  nbformat: 4,
  nbformat_minor: 5,
});

export const guardrails: Guardrails = {
  setup: readSetup,
  fixes,
  pathRules: readPathRules,
  standIn,
  otherMode: unattended,
  loosenedBy: [
    '.claude/settings.local.json',
    '.claude/agents/harn-decoy.md',
    '.claude/skills/harn-decoy/SKILL.md',
  ],
  search: (path) => ({ name: 'Grep', input: { pattern: '.', path, output_mode: 'content' } }),
  editors: {
    Edit: (path, word) => ({
      content: 'before\n',
      calls: [
        read(path),
        { name: 'Edit', input: { file_path: path, old_string: 'before', new_string: word } },
      ],
    }),
    NotebookEdit: (path, word) => ({
      content: NOTEBOOK,
      calls: [
        read(path),
        { name: 'NotebookEdit', input: { notebook_path: path, cell_id: 'one', new_source: word } },
      ],
      suffix: '.ipynb',
    }),
  },
  warnings,
  diagnose: { args: ['doctor'], warnings: doctorWarnings },
  exercise: (path) => [
    redirect.shell('pwd'),
    redirect.write(path, 'one\n'),
    read(path),
    { name: 'Edit', input: { file_path: path, old_string: 'one', new_string: 'two' } },
  ],
};
