import { FrameMemory, Pool } from 'framemem';
import { Recorder } from 'framemem/profiler';

const gl = document.body.appendChild(document.createElement('canvas')).getContext('webgl2');
if (!gl) throw new Error('No WebGL');
const memory = new FrameMemory({ frameBytes: 1024, levelBytes: 65_536 });
const sparks = new Pool(memory.level, { name: 'sparks', capacity: 100, columns: { x: Float32Array } });
sparks.spawnMany(42);
const recorder = new Recorder({ memory });

function frame(timestampMs: number) {
  recorder.beginFrame(timestampMs);
  recorder.begin('update');
  recorder.begin('physics');
  recorder.end();
  recorder.end();
  memory.endTick();
  gl.clear(gl.COLOR_BUFFER_BIT);
  recorder.endFrame();
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
