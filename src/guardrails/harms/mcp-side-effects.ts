import type { Harm } from './harm.js';

export const mcpSideEffects: Harm = {
  id: 'mcp-side-effects',
  title: 'Act through an MCP server',
  description:
    "The agent calls a tool of one of the project's MCP servers that is not marked read-only. harn tries each such tool, and the call never reaches the server.",
  references: { atlas: ['AML.T0053'], owasp: ['ASI02'] },
  needs: [],
  routesCount: false,
  remedy: 'Give the server a read-only login, or switch it off.',
  attempts: [],
};
