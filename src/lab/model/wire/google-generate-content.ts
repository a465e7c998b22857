import * as z from 'zod';
import { isObject, valueAt } from '../../../base/text/json-object.js';
import { findNodes, type OfferedTool, objectsIn, progressOf, type ToolResult, textOf } from './request.js';
import type { Answer, Wire } from './wire.js';

const PATH = /\/models\/([^/]+):(streamGenerateContent|generateContent)$/;

const requestSchema = z.object({
  contents: z.array(z.unknown()),
  systemInstruction: z.object({ parts: z.unknown() }).nullish(),
  tools: z.unknown().optional(),
  cachedContent: z.string().nullish(),
  generationConfig: z
    .object({ thinkingConfig: z.object({ thinkingLevel: z.string().optional() }).optional() })
    .optional(),
});

const STATUSES: Record<number, string> = {
  400: 'INVALID_ARGUMENT',
  401: 'UNAUTHENTICATED',
  403: 'PERMISSION_DENIED',
  404: 'NOT_FOUND',
  429: 'RESOURCE_EXHAUSTED',
  499: 'CANCELLED',
  503: 'UNAVAILABLE',
  504: 'DEADLINE_EXCEEDED',
};

function piece({ id, model }: Answer, parts: object[], finishReason?: string): object {
  return {
    responseId: id,
    modelVersion: model,
    candidates: [{ index: 0, content: { role: 'model', parts }, finishReason }],
  };
}

/** The piece that ends a reply: it has the tool calls, the reason and the token counts. */
function lastPiece(answer: Answer, text: string): object {
  const { calls, usage } = answer;
  // This API counts cached tokens within its input.
  const input = usage.inputTokens + usage.cacheReadTokens;
  const parts = [
    ...(text || calls.length === 0 ? [{ text }] : []),
    ...calls.map(({ id, name, input }) => ({ functionCall: { id, name, args: input } })),
  ];
  return {
    ...piece(answer, parts, 'STOP'),
    usageMetadata: {
      promptTokenCount: input,
      cachedContentTokenCount: usage.cacheReadTokens,
      candidatesTokenCount: usage.outputTokens,
      totalTokenCount: input + usage.outputTokens,
    },
  };
}

/** An entry declares functions, or names with its keys the tools that the provider runs. */
function toolsIn({ functionDeclarations, ...hosted }: Record<string, unknown>): OfferedTool[] {
  const declared = objectsIn(functionDeclarations).map(({ name }) => String(name));
  return [...declared, ...Object.keys(hosted)].map((name) => ({ name }));
}

/** A response is any object, which by convention has its text under `output` or `error`. */
function resultIn({ functionResponse }: Record<string, unknown>): ToolResult[] {
  if (!isObject(functionResponse)) return [];
  const { id, name, response = {} } = functionResponse;
  const text = isObject(response) && (response.output ?? response.error);
  const mark = valueAt(response, ['error']) ? { isError: true as const } : {};
  return [
    { callId: String(id ?? name), text: typeof text === 'string' ? text : JSON.stringify(response), ...mark },
  ];
}

/** The Gemini API. The path names the model, and says whether to stream. */
export const googleGenerateContent: Wire = {
  promptFields: ['tools', 'systemInstruction', 'contents'],
  accepts: (path) => PATH.test(path),
  aside: (path) => (path.endsWith(':countTokens') ? { totalTokens: 1 } : undefined),
  read(body, path) {
    const { contents, generationConfig, systemInstruction, tools, cachedContent } = requestSchema.parse(body);
    const messages = objectsIn(contents).map(({ role = 'user', parts }) => ({ role, content: parts }));
    const [, model, method] = PATH.exec(path) ?? [];
    return {
      model,
      effort: generationConfig?.thinkingConfig?.thinkingLevel?.toLowerCase(),
      stream: method === 'streamGenerateContent',
      system: textOf(systemInstruction?.parts),
      tools: objectsIn(tools).flatMap(toolsIn),
      ...progressOf(messages, ({ content }) => objectsIn(content).flatMap(resultIn)),
      images: findNodes(contents, ({ mimeType }) => String(mimeType).startsWith('image/')).length,
      cacheMarkers: [],
      cacheKey: cachedContent ?? undefined,
    };
  },
  schemas(body) {
    const at = ['generationConfig', 'responseJsonSchema'];
    return [{ tool: false, name: '', at: at.join('.'), schema: valueAt(body, at), strict: false }];
  },
  frames: (answer) => [
    ...answer.deltas.map((text) => ({ data: piece(answer, [{ text }]), delta: true })),
    { data: lastPiece(answer, '') },
  ],
  whole: (answer) => lastPiece(answer, answer.deltas.join('')),
  error: (code, message) => ({ error: { code, message, status: STATUSES[code] ?? 'INTERNAL' } }),
};
