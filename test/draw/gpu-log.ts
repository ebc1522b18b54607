const TEXEL_BYTES = 4;
let log: ReturnType<typeof gpuLog>;

function spy(type, method, note) {
  const original = type?.prototype[method];
  if (!original) return;
  type.prototype[method] = function (...args) {
    const result = original.apply(this, args);
    note(args, result, this);
    return result;
  };
}

function spyOnEverything() {
  const created = (_, resource) => log.live.add(resource);
  const uploaded = (bytes) => {
    log.uploadedBytes += bytes;
  };
  const drawn = (indices) => log.draws.push(indices / 6);

  for (const gl of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const kind of ['Buffer', 'Texture', 'VertexArray', 'Program']) {
      spy(gl, `create${kind}`, created);
      spy(gl, `delete${kind}`, ([resource]) => log.live.delete(resource));
    }
    spy(gl, 'bufferData', ([target, data], _, context) => {
      uploaded(data.byteLength ?? 0);
      const binding = target === gl.ARRAY_BUFFER ? gl.ARRAY_BUFFER_BINDING : gl.ELEMENT_ARRAY_BUFFER_BINDING;
      if (target !== gl.UNIFORM_BUFFER) log.sizes.set(context.getParameter(binding), data.byteLength ?? data);
    });
    for (const method of ['texStorage2D', 'texImage2D']) {
      spy(gl, method, ([, , , width, height, ...rest], _, context) => {
        if (rest.length !== 1) log.sizes.set(context.getParameter(gl.TEXTURE_BINDING_2D), width * height * TEXEL_BYTES);
      });
    }
    spy(gl, 'bufferSubData', ([, , data, , length]) => uploaded((length || data.length) * data.BYTES_PER_ELEMENT));
    spy(gl, 'texSubImage2D', (args) => args.length > 7 && uploaded(args[4] * args[5] * TEXEL_BYTES));
    spy(gl, 'drawArrays', ([, , vertices]) => drawn(vertices));
    spy(gl, 'drawElements', ([, indices]) => drawn(indices));
    for (const method of ['drawArraysInstanced', 'drawElementsInstanced']) spy(gl, method, () => log.instancedDraws++);
  }

  for (const kind of ['Buffer', 'Texture']) {
    spy(window.GPUDevice, `create${kind}`, created);
    spy(window[`GPU${kind}`], 'destroy', (_, __, resource) => log.live.delete(resource));
  }
  spy(window.GPUBuffer, 'getMappedRange', (_, range) => uploaded(range.byteLength));
  spy(window.GPUQueue, 'writeBuffer', ([, , data, , size]) => uploaded(size * (data.BYTES_PER_ELEMENT ?? 1)));
  for (const method of ['draw', 'drawIndexed']) {
    spy(window.GPURenderPassEncoder, method, ([indices, instances = 1]) =>
      instances > 1 ? log.instancedDraws++ : drawn(indices),
    );
  }
}

/** Starts a new count of what reaches WebGL or WebGPU. `draws` has the quads of each draw that is not instanced. */
export function gpuLog() {
  if (!log) spyOnEverything();
  const live = new Set();
  const sizes = new Map();
  const bytesOf = (resource) =>
    sizes.get(resource) ?? resource.size ?? (resource.width * resource.height * TEXEL_BYTES || 0);
  const liveBytes = () => [...live].reduce((sum, resource) => sum + bytesOf(resource), 0);
  log = { live, sizes, liveBytes, uploadedBytes: 0, draws: [], instancedDraws: 0 };
  return log;
}
