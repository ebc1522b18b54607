import { Canvas, useFrame } from '@react-three/fiber';
import type { Arena } from 'framemem';
import { useCallback, useRef } from 'react';
import type { Group } from 'three';
import { buildSwarm } from './swarm.js';
import { memory, useLevel } from './use-level.js';

/** After a stall, such as a hidden tab, the fish carry on from where they were. */
const MAX_STEP_SECONDS = 0.1;

function Swarm() {
  const group = useRef<Group>(null);
  const build = useCallback((level: Arena) => {
    const built = buildSwarm(level);
    group.current?.add(built.mesh); // It leaves the group when the level ends.
    return built;
  }, []);
  const swarm = useLevel(1 << 20, build);
  useFrame((_, seconds) => swarm.current?.swim(Math.min(seconds, MAX_STEP_SECONDS)));
  return <group ref={group} onPointerDown={({ instanceId = 0 }) => swarm.current?.fish.kill(instanceId)} />;
}

/** Once for the whole game, after the other components' frames. */
function EndTick() {
  useFrame(() => memory.endTick());
  return null;
}

export function Aquarium() {
  return (
    <Canvas camera={{ position: [0, 6, 12], fov: 42 }} style={{ position: 'fixed', inset: 0 }}>
      <hemisphereLight args={[0xffffff, 0x304080, 3]} />
      <Swarm />
      <EndTick />
    </Canvas>
  );
}
