import { isObject } from '../../../base/text/json-object.js';

export interface OfferedTool {
  /** A tool that the provider runs, such as its web search, goes by its type. */
  name: string;
  namespace?: string;
}

export interface ToolResult {
  /** The id of the call that it answers. Where calls have no id, the tool's name. */
  callId: string;
  text: string;
  /** Where the protocol has a mark for it. */
  isError?: true;
}

/** What a request says, whatever its protocol. */
export interface RequestFacts {
  model?: string;
  effort?: string;
  /** Whether the answer is wanted as server-sent events. */
  stream: boolean;
  /** All system and developer text, wherever the protocol puts it, in order. */
  system: string;
  tools: OfferedTool[];
  /** The text of the latest user message that has any, tool results aside. */
  prompt: string;
  /** The tool results of the whole conversation, oldest first. */
  results: ToolResult[];
  /** How many of them came after the prompt. */
  resultsSincePrompt: number;
  /** What has come since the model last spoke. `asides` are its texts that are neither the prompt nor a result. */
  latest: { hasPrompt: boolean; results: ToolResult[]; asides: { text: string; followsPrompt: boolean }[] };
  images: number;
  /** Where the body asks the provider to cache, as paths such as `system.1`. */
  cacheMarkers: string[];
  /** The name under which the provider is to cache. */
  cacheKey?: string;
}

type Node = Record<string, unknown>;

/** The objects in a list. Anything but a list has none. */
export const objectsIn = (list: unknown): Node[] => (Array.isArray(list) ? list.filter(isObject) : []);

/** The text of content, which every protocol gives as a string or as a list of parts. */
export function textsOf(content: unknown): string[] {
  if (typeof content === 'string') return [content];
  return objectsIn(content).flatMap(({ text }) => (typeof text === 'string' ? [text] : []));
}

export const textOf = (content: unknown): string => textsOf(content).join('\n');

/** Fields that a service always sends, and that say nothing here. */
export const nulls = (...names: string[]): object => Object.fromEntries(names.map((name) => [name, null]));

/** The system text: what the request gives apart from its messages, and then theirs. */
export function systemText(apart: unknown, messages: Node[]): string {
  const within = messages.filter(({ role }) => role === 'system' || role === 'developer');
  return [apart, ...within.map(({ content }) => content)].flatMap(textsOf).join('\n');
}

/** Context that a CLI adds to a user's message, as a part of its own. */
const REMINDER = /^\s*<(system-reminder|skill)>.*<\/\1>\s*$/s;

const promptTexts = ({ role, content }: Node): string[] =>
  role === 'user' ? textsOf(content).filter((text) => !REMINDER.test(text)) : [];

const isFromModel = ({ role, type }: Node): boolean =>
  role === 'assistant' || role === 'model' || String(type).endsWith('_call');

/** Where a conversation stands: its latest prompt, and the tool results that `resultsIn` finds in its messages. */
export function progressOf(
  messages: Node[],
  resultsIn: (message: Node) => ToolResult[],
): Pick<RequestFacts, 'prompt' | 'results' | 'resultsSincePrompt' | 'latest'> {
  const at = messages.findLastIndex((message) => promptTexts(message).length > 0);
  const from = messages.findLastIndex(isFromModel) + 1;
  const asides = messages.flatMap((message, index) =>
    (index < from || message.role === 'tool' ? [] : textsOf(message.content))
      .filter((text) => !promptTexts(message).includes(text))
      .map((text) => ({ text, followsPrompt: index > at })),
  );
  return {
    latest: { hasPrompt: at >= from, results: messages.slice(from).flatMap(resultsIn), asides },
    prompt: promptTexts(messages[at] ?? {}).join('\n'),
    results: messages.flatMap(resultsIn),
    resultsSincePrompt: messages.slice(at + 1).flatMap(resultsIn).length,
  };
}

/** The paths of the objects in a request body that pass a test, at any depth. */
export function findNodes(body: unknown, test: (node: Node) => boolean, path: string[] = []): string[] {
  if (typeof body !== 'object' || body === null) return [];
  const below = Object.entries(body).flatMap(([key, child]) => findNodes(child, test, [...path, key]));
  return isObject(body) && test(body) ? [path.join('.'), ...below] : below;
}

export const cacheMarkersIn = (body: unknown): string[] =>
  findNodes(body, ({ cache_control }) => isObject(cache_control) && cache_control.type === 'ephemeral');
