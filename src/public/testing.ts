export { type MockModel, type MockModelOptions, mockModel } from '../mock/mock-model.js';
export type { MockRecord, MockReply, MockRequest, MockStep, MockToolCall } from '../mock/types.js';
export { HOOK_ARGUMENT as hookArgument } from '../registry/contribution.js';
export { type Replay, replayFixture } from '../turn/replay.js';
