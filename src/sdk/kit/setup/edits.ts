import { isDeepStrictEqual } from 'node:util';
import { removeJson, renameJson, setJson } from '../../../base/text/json-edit.js';
import { listOr, valueAt } from '../../../base/text/json-object.js';
import type { KeyPath, SetupFiles, SetupText } from '../../index.js';
import { isMarkdown, isToml, open, withoutMark } from './files.js';
import * as markdown from './markdown.js';
import { removeToml, renameToml, setToml } from './toml.js';

type Editor<More extends unknown[]> = (text: string, path: KeyPath, ...more: More) => string;

const editor =
  <More extends unknown[]>(ofJson: Editor<More>, ofToml: Editor<More>) =>
  ({ file, text }: SetupText, path: KeyPath, ...more: More): string => {
    if (open({ file, text }).fault) return text;
    const body = withoutMark(text);
    return text.slice(0, text.length - body.length) + (isToml(file) ? ofToml : ofJson)(body, path, ...more);
  };

export const set: SetupFiles['set'] = (source, path, value) =>
  (isMarkdown(source.file) ? markdown.set : editor(setJson, setToml))(source, path, value);
export const remove: SetupFiles['remove'] = editor(removeJson, removeToml);
export const rename: SetupFiles['rename'] = editor(renameJson, renameToml);

const listAt = (source: SetupText, path: KeyPath): unknown[] => listOr(valueAt(open(source).value, path));

export const add: SetupFiles['add'] = (source, path, item) => {
  const [list, lone] = [listAt(source, path), valueAt(open(source).value, path)];
  // One item that was written without its list must not be lost.
  if (typeof lone === 'string') return set(source, path, [...new Set([lone, item])]);
  return list.some((each) => isDeepStrictEqual(each, item))
    ? source.text
    : set(source, [...path, list.length], item);
};

export const replace: SetupFiles['replace'] = (source, path, item, others) => {
  const { file } = source;
  const list = listAt(source, path);
  const at = list.findIndex((each) => isDeepStrictEqual(each, item));
  if (at < 0) return source.text;
  const [first, ...rest] = others.filter((other) => !list.some((each) => isDeepStrictEqual(each, other)));
  const edited = first === undefined ? remove(source, [...path, at]) : set(source, [...path, at], first);
  const text = rest.reduce<string>((text, other) => add({ file, text }, path, other), edited);
  // The item may stand twice.
  return text === source.text ? text : replace({ file, text }, path, item, others);
};
