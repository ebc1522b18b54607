/** Counts, from now until the page is reloaded, what reaches WebGL or WebGPU. */
export function gpuLog() {
  const log = { live: new Set(), uploadedBytes: 0, draws: [], strides: new Set() };
  const spy = (type, method, note) => {
    const original = type?.prototype[method];
    if (!original) return;
    type.prototype[method] = function (...args) {
      const result = original.apply(this, args);
      note(args, result, this);
      return result;
    };
  };
  const created = (_, resource) => log.live.add(resource);
  const uploaded = (bytes) => {
    log.uploadedBytes += bytes;
  };

  const sizes = new Map();
  log.bufferBytes = () => [...log.live].reduce((sum, resource) => sum + (sizes.get(resource) ?? resource.size ?? 0), 0);

  const gl = WebGL2RenderingContext;
  for (const kind of ['Buffer', 'Texture', 'VertexArray', 'Program']) {
    spy(gl, `create${kind}`, created);
    spy(gl, `delete${kind}`, ([resource]) => log.live.delete(resource));
  }
  spy(gl, 'bufferData', ([, data]) => uploaded(data.byteLength ?? 0));
  spy(gl, 'bufferData', ([target, data], _, context) => {
    if (target === gl.ARRAY_BUFFER) sizes.set(context.getParameter(gl.ARRAY_BUFFER_BINDING), data.byteLength ?? data);
  });
  spy(gl, 'vertexAttribPointer', ([, , , , stride]) => log.strides.add(stride));
  spy(gl, 'vertexAttribIPointer', ([, , , stride]) => log.strides.add(stride));
  spy(window.GPUDevice, 'createRenderPipeline', ([{ vertex }]) => {
    for (const { arrayStride } of vertex.buffers) log.strides.add(arrayStride);
  });
  spy(gl, 'bufferSubData', ([, , data, , length]) => uploaded((length || data.length) * data.BYTES_PER_ELEMENT));
  spy(gl, 'drawArraysInstanced', ([, , , instances]) => log.draws.push(instances));
  for (const method of ['drawArrays', 'drawElements']) spy(gl, method, () => log.draws.push(1));

  for (const kind of ['Buffer', 'Texture']) {
    spy(window.GPUDevice, `create${kind}`, created);
    spy(window[`GPU${kind}`], 'destroy', (_, __, resource) => log.live.delete(resource));
  }
  spy(window.GPUBuffer, 'getMappedRange', (_, range) => uploaded(range.byteLength));
  spy(window.GPUQueue, 'writeBuffer', ([, , data, , size]) => uploaded(size * (data.BYTES_PER_ELEMENT ?? 1)));
  for (const method of ['draw', 'drawIndexed']) {
    spy(window.GPURenderPassEncoder, method, ([, instances = 1]) => log.draws.push(instances));
  }
  return log;
}
