export { HarnError } from '../base/errors/harn-error.js';
export type {
  ApprovalRequest,
  Notice,
  Policy,
  Tool,
  TurnError,
  TurnEvent,
  TurnResult,
  Usage,
} from '../sdk/index.js';
export type { Attachment, McpServerConfig, Price, Prices, TurnOptions } from '../turn/options/types.js';
export { openSession, type Session, type SessionOptions } from '../turn/session.js';
export { runTurn, startTurn, type Turn } from '../turn/turn.js';
export type {
  AgentError,
  AgentOptions,
  AgentResult,
  ApproveOptions,
  ApproveResult,
  CheckOptions,
  CheckResult,
  EvidenceInput,
  Pipeline,
  PipelineStage,
  Workflow,
  WorkflowContext,
  WorkflowMeta,
} from '../workflow/api.js';
export type { JournalEntry } from '../workflow/journal/entries.js';
export type { WorkflowOptions } from '../workflow/options.js';
export { runWorkflow } from '../workflow/run.js';
export type { WorkflowReport } from '../workflow/schemas.js';
