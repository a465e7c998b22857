export { type MockModel, type MockModelOptions, mockModel } from '../mock/mock-model.js';
export type { MockRecord, MockReply, MockRequest, MockStep, MockToolCall } from '../mock/types.js';
