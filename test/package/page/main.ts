import { probe } from './probe.js';

const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
globalThis.results = new Promise((resolve, reject) => {
  const page = probe();
  worker.onmessage = ({ data }) => resolve({ page, worker: data });
  worker.onerror = ({ message }) => reject(new Error(message));
});
