// The kernels' WebAssembly text. ../twins.ts must give the same bits. Run `npm run build:kernels` after a change.
//
// Every kernel takes ($a, $b, $rows, $scratch, $flags, $list): two columns, the row count, and the pool's own arrays,
// all as byte addresses. Float operands lie at addresses 0 to 15, because a float passed as an argument is boxed.
// Kernels work on blocks of 16 rows, one cache line of a column. Columns are padded to whole blocks.

/** An expression over one of a block's four vectors. */
type PerVector = (vector: number) => string;

const eachVector = (emit: PerVector): string => [0, 1, 2, 3].map(emit).join('\n');
const get = (local: string): string => `(local.get $${local})`;
const int = (value: number): string => `(i32.const ${value})`;
const advance = (local: string, by: string): string => `(local.set $${local} (i32.add ${get(local)} ${by}))`;
const load = (column: 'a' | 'b', vector: number): string => `(v128.load offset=${16 * vector} ${get(column)})`;
const operand = (index: number): string => get(`operand${index}`);

interface Kernel {
  /** The new value of column a. */
  update?: PerVector;
  /** Which rows to pick. It sees the updated column. */
  pick?: PerVector;
  /** What to do with each picked $row. */
  onPicked?: string;
}

const ROWS_LEFT = `(i32.sub ${get('rows')} ${get('row')})`;

const isInUse: PerVector = (vector) =>
  `(i32x4.lt_s (v128.const i32x4 ${[0, 1, 2, 3].map((lane) => 4 * vector + lane).join(' ')}) (i32x4.splat ${ROWS_LEFT}))`;

/** One block. In the last, partial one, rows past the count are neither changed nor picked. */
function block({ update, pick }: Kernel, partial: boolean): string {
  const loads = eachVector((vector) => `(local.set $a${vector} ${update ? update(vector) : load('a', vector)})`);
  const stores = eachVector((vector) => {
    const value = get(`a${vector}`);
    const kept = partial ? `(v128.bitselect ${value} ${load('a', vector)} ${isInUse(vector)})` : value;
    return `(v128.store offset=${16 * vector} ${get('a')} ${kept})`;
  });
  return `${loads} ${update ? stores : ''} ${pick ? notePicks(pick, partial) : ''}`;
}

/** Notes the block's first row and a bit for each pick. It has no branch, because picks are too rare to predict. */
function notePicks(pick: PerVector, partial: boolean): string {
  const bits = `(i8x16.bitmask (i8x16.narrow_i16x8_s
    (i16x8.narrow_i32x4_s ${pick(0)} ${pick(1)}) (i16x8.narrow_i32x4_s ${pick(2)} ${pick(3)})))`;
  const inUse = `(i32.sub (i32.shl ${int(1)} ${ROWS_LEFT}) ${int(1)})`;
  return `
    (local.set $bits ${partial ? `(i32.and ${bits} ${inUse})` : bits})
    (i32.store ${get('notesEnd')} ${get('row')})
    (i32.store offset=4 ${get('notesEnd')} ${get('bits')})
    ${advance('notesEnd', `(i32.shl (i32.ne ${get('bits')} ${int(0)}) ${int(3)})`)}`;
}

/** Notes fill the last eighth of the scratch blocks, where a row list that grows from the start cannot catch them up. */
const NOTES_START = `(i32.add ${get('scratch')} (i32.mul (i32.shr_u (i32.add ${get('rows')} ${int(15)}) ${int(4)}) ${int(56)}))`;

/** Visits the noted rows that are still alive, in ascending order. */
const visitPicks = (onPicked: string): string => `
  (block $visited (loop $note
    (br_if $visited (i32.eq ${get('note')} ${get('notesEnd')}))
    (local.set $rows (i32.load ${get('note')}))
    (local.set $bits (i32.load offset=4 ${get('note')}))
    (loop $bit
      (local.set $row (i32.add ${get('rows')} (i32.ctz ${get('bits')})))
      (if (i32.eqz (i32.load8_u (i32.add ${get('flags')} ${get('row')}))) (then
        ${onPicked}
        ${advance('picked', int(1))}))
      (br_if $bit (local.tee $bits (i32.and ${get('bits')} (i32.sub ${get('bits')} ${int(1)})))))
    ${advance('note', int(8))}
    (br $note)))`;

const APPEND = `(i32.store (i32.add ${get('list')} (i32.shl ${get('picked')} ${int(2)})) ${get('row')})`;
const KILL = `(i32.store8 (i32.add ${get('flags')} ${get('row')}) ${int(1)}) ${APPEND}`;

/** The function returns how many rows it appended to $list. */
const func = (name: string, kernel: Kernel): string => `
  (func (export "${name}")
    (param $a i32) (param $b i32) (param $rows i32) (param $scratch i32) (param $flags i32) (param $list i32)
    (result i32)
    (local $row i32) (local $bits i32) (local $picked i32) (local $note i32) (local $notesEnd i32) (local $delta v128)
    ${eachVector((index) => `(local $a${index} v128) (local $operand${index} v128)`)}
    ${eachVector((index) => `(local.set $operand${index} (v128.load32_splat ${int(4 * index)}))`)}
    ${kernel.pick ? `(local.set $notesEnd (local.tee $note ${NOTES_START}))` : ''}
    (block $whole (loop $block
      (br_if $whole (i32.lt_u ${ROWS_LEFT} ${int(16)}))
      ${block(kernel, false)}
      ${advance('a', int(64))} ${advance('b', int(64))} ${advance('row', int(16))}
      (br $block)))
    (if ${ROWS_LEFT} (then ${block(kernel, true)}))
    ${kernel.onPicked ? visitPicks(kernel.onPicked) : ''}
    ${get('picked')})`;

const between = (value: string, low: string, high: string): string =>
  `(v128.and (f32x4.ge ${value} ${low}) (f32x4.le ${value} ${high}))`;

const squaredDelta = (value: string, centre: string): string =>
  `(f32x4.mul (local.tee $delta (f32x4.sub ${value} ${centre})) ${get('delta')})`;

const KERNELS: Record<string, Kernel> = {
  addScaled: { update: (vector) => `(f32x4.add ${load('a', vector)} (f32x4.mul ${load('b', vector)} ${operand(0)}))` },
  addConstant: { update: (vector) => `(f32x4.add ${load('a', vector)} ${operand(0)})` },
  multiplyConstant: { update: (vector) => `(f32x4.mul ${load('a', vector)} ${operand(0)})` },
  countDown: {
    update: (vector) => `(f32x4.sub ${load('a', vector)} ${operand(0)})`,
    pick: (vector) => `(f32x4.le ${get(`a${vector}`)} (v128.const f32x4 0 0 0 0))`,
    onPicked: KILL,
  },
  killOutside: {
    pick: (vector) => `(v128.not (v128.and
      ${between(get(`a${vector}`), operand(0), operand(2))} ${between(load('b', vector), operand(1), operand(3))}))`,
    onPicked: KILL,
  },
  collectWithin: {
    pick: (vector) => `(f32x4.le
      (f32x4.add ${squaredDelta(get(`a${vector}`), operand(0))} ${squaredDelta(load('b', vector), operand(1))})
      ${operand(2)})`,
    onPicked: APPEND,
  },
};

export const KERNEL_SOURCE = `(module
  (import "env" "memory" (memory 1))
  ${Object.entries(KERNELS)
    .map(([name, kernel]) => func(name, kernel))
    .join('\n')})`;
