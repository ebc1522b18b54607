import { type Arena, FrameMemory } from 'framemem';
import { type RefObject, useEffect, useRef } from 'react';

/** In a module that you seldom edit, because a hot reload of it makes another. */
export const memory = new FrameMemory({ frameBytes: 1 << 16, levelBytes: 0 });

/** Holds what `build` makes in a level of its own, until the component unmounts or `build` changes. */
export function useLevel<Built>(bytes: number, build: (level: Arena) => Built): RefObject<Built | undefined> {
  const built = useRef<Built>(undefined);
  useEffect(() => {
    const level = memory.createLevel({ bytes });
    try {
      built.current = build(level);
    } catch (error) {
      level.dispose();
      throw error;
    }
    return () => {
      built.current = undefined;
      level.dispose();
    };
  }, [bytes, build]);
  return built;
}
