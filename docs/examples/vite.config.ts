import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig, mergeConfig } from 'vite';
import repository from '../../vite.config.js';

const folder = import.meta.dirname;
const pages = readdirSync(folder).filter((file) => file.endsWith('.html'));
const build = {
  outDir: join(folder, '../../out/examples'),
  rolldownOptions: { input: pages.map((page) => join(folder, page)) },
};

export default defineConfig(({ command }) =>
  // The plugin lets the React example be edited while it runs.
  mergeConfig(repository, command === 'build' ? { build } : { plugins: [react()] }),
);
