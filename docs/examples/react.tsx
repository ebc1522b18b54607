import { attachHud } from 'framemem/hud';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Aquarium } from './aquarium.js';
import { memory } from './use-level.js';

createRoot(document.querySelector('#root') as Element).render(
  <StrictMode>
    <Aquarium />
  </StrictMode>,
);
attachHud({ memory, collapsed: innerWidth < 700 });

// For a look from the console.
Object.assign(window, { memory });
