import type { Target } from '../../harness/target.js';
import type { Workload } from '../../harness/workload.js';

export const workloads: Record<string, Workload> = {};

export const leads: Target[] = [];

export const bounds: Target[] = [];
