export { type AllocatorSummary, suggestCapacity, summarizeAllocators } from './analysis/allocators.js';
export { pausesIn, type SpikeCause } from './analysis/causes.js';
export { describeGrowth } from './analysis/growth.js';
export { estimateRefreshHz } from './analysis/refresh-rate.js';
export { type SectionTotal, sectionTotals } from './analysis/sections.js';
export { findSpikes, type Spike } from './analysis/spikes.js';
export { computeStatistics, isMissed, type Statistics } from './analysis/statistics.js';
export { FORMAT_VERSION, MAX_FILE_BYTES, RecordingFileError, type RecordingFileProblem } from './file/format.js';
export { checkRecordingSize } from './file/parse.js';
export { readRecording } from './file/read.js';
export { recordingChunks, writeRecording } from './file/write.js';
export { formatBytes, formatCount, formatMoment, formatMs, formatUse } from './format.js';
export type { LiveAllocator, WatchedMemory } from './recorder/allocator-sampler.js';
export { Recorder, type RecorderOptions, type RecordingState } from './recorder/recorder.js';
export {
  type AllocatorTrack,
  budgetMs,
  createRecording,
  type Frames,
  type GcPause,
  type Marker,
  type Recording,
  type Sections,
  UNMEASURED,
} from './recording.js';
export { RECORDERS_KEY, type RecorderLink } from './registry.js';
export { frameAt } from './search.js';
