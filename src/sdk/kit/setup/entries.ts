import * as z from 'zod';
import { isObject, objectOr, valueAt } from '../../../base/text/json-object.js';
import type { KeyPath, SetupFile, SetupFiles } from '../../index.js';
import { listOf, recordOf, text } from '../fields.js';
import { replace, set } from './edits.js';
import { open } from './files.js';
import { change } from './mends.js';

const serverSchema = z.object({
  command: text,
  args: listOf(z.string()),
  env: recordOf(z.string()),
  url: text,
});

function listAt({ value }: SetupFile, path: KeyPath): [number, unknown][] {
  const list = valueAt(value, path);
  return Array.isArray(list) ? [...list.entries()] : [];
}

/** Sets keys of an entry in its file's current text, unless the entry is gone. */
const rewriter =
  (file: string, path: KeyPath) =>
  (current: string, changes: object): string =>
    isObject(valueAt(open({ file, text: current }).value, path))
      ? Object.entries(changes).reduce(
          (text, [key, value]) => set({ file, text }, [...path, key], value),
          current,
        )
      : current;

export const rules: SetupFiles['rules'] = (source, read) =>
  (['deny', 'ask', 'allow'] as const).flatMap((decision) =>
    listAt(source, ['permissions', decision]).flatMap(([index, text]) => {
      if (typeof text !== 'string') return [];
      const line = source.lineOf(['permissions', decision, index]);
      const { file } = source;
      const undo = change(file, `remove the allow rule ${text}`, (now) =>
        replace(now, ['permissions', 'allow'], text, []),
      );
      return { file, line, text, decision, ...(decision === 'allow' && { undo }), ...read(text, decision) };
    }),
  );

export const hooks: SetupFiles['hooks'] = (source) =>
  Object.keys(objectOr(valueAt(source.value, ['hooks']))).flatMap((event) =>
    listAt(source, ['hooks', event]).flatMap(([groupAt, group]) =>
      listAt(source, ['hooks', event, groupAt, 'hooks']).map(([handlerAt, handler]) => {
        const path = ['hooks', event, groupAt, 'hooks', handlerAt];
        const written = objectOr(handler);
        return {
          file: source.file,
          line: source.lineOf([...path, 'command']),
          event,
          matcher: text.parse(objectOr(group).matcher),
          command: text.parse(written.command),
          written,
          rewrite: (current: string, command: string) => rewriter(source.file, path)(current, { command }),
        };
      }),
    ),
  );

export const servers: SetupFiles['servers'] = (source, key) =>
  Object.entries(objectOr(valueAt(source.value, [key]))).map(([name, entry]) => {
    const written = objectOr(entry);
    const { command, args, env = {}, url } = serverSchema.parse(written);
    return {
      file: source.file,
      line: source.lineOf([key, name]),
      name,
      url,
      program: command ? { command, args, env } : undefined,
      written,
      rewrite: rewriter(source.file, [key, name]),
    };
  });

export const firing: SetupFiles['firing'] = (event, matches, tools) => {
  if (/^(pre|post)ToolUse$/i.test(event)) return { fires: tools.some(matches), matches };
  return {
    fires: /^(UserPromptSubmit|Stop)$/i.test(event) || (/^SessionStart$/i.test(event) && matches('startup')),
  };
};
