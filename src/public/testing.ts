export { HOOK_ARGUMENT as hookArgument } from '../catalog/registry/contribution.js';
export { type MockModel, type MockModelOptions, mockModel } from '../lab/mock/mock-model.js';
export type {
  MockCondition,
  MockModelReply,
  MockPattern,
  MockRecord,
  MockReply,
  MockReplyFunction,
  MockRequest,
  MockStep,
  MockToolCall,
} from '../lab/mock/types.js';
export { type Replay, replayFixture } from '../turn/replay.js';
