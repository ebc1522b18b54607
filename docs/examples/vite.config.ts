import react from '@vitejs/plugin-react';
import { mergeConfig } from 'vite';
import repository from '../../vite.config.js';

// The plugin lets the React example be edited while it runs.
export default mergeConfig(repository, { plugins: [react()] });
