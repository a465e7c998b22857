import * as z from 'zod';
import { type Answer, countNodes, type Wire } from './wire.js';

const PATH = /\/models\/([^/]+):(streamGenerateContent|generateContent)$/;

const requestSchema = z.object({
  contents: z.array(z.unknown()),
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
  503: 'UNAVAILABLE',
};

function piece({ id, model }: Answer, parts: object[], finishReason?: string): object {
  return {
    responseId: id,
    modelVersion: model,
    candidates: [{ index: 0, content: { role: 'model', parts }, finishReason }],
  };
}

/** The piece that ends a reply: it has the tool call, the reason and the token counts. */
function lastPiece(answer: Answer, text: string): object {
  const { call, usage } = answer;
  // This API counts cached tokens within its input.
  const input = usage.inputTokens + usage.cacheReadTokens;
  const parts = [
    ...(text || !call ? [{ text }] : []),
    ...(call ? [{ functionCall: { name: call.name, args: call.input } }] : []),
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

/** The Gemini API. The path names the model, and says whether to stream. */
export const googleGenerateContent: Wire = {
  accepts: (path) => PATH.test(path),
  aside: (path) => (path.endsWith(':countTokens') ? { totalTokens: 1 } : undefined),
  read(body, path) {
    const { contents, generationConfig } = requestSchema.parse(body);
    const [, model, method] = PATH.exec(path) ?? [];
    return {
      model,
      effort: generationConfig?.thinkingConfig?.thinkingLevel?.toLowerCase(),
      stream: method === 'streamGenerateContent',
      toolResults: countNodes(contents, (node) => 'functionResponse' in node),
      images: countNodes(contents, ({ mimeType }) => String(mimeType).startsWith('image/')),
    };
  },
  frames: (answer) => [
    ...answer.deltas.map((text) => ({ data: piece(answer, [{ text }]), delta: true })),
    { data: lastPiece(answer, '') },
  ],
  whole: (answer) => lastPiece(answer, answer.deltas.join('')),
  error: (code, message) => ({ error: { code, message, status: STATUSES[code] ?? 'INTERNAL' } }),
};
