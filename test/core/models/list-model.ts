import assert from 'node:assert/strict';
import { Arena, List } from 'framemem';
import { type Model, pick } from './choices.js';

/** Lists that share an arena with scopes. A rewind empties only those that were made after its mark. */
export const listModel: Model = (checked) => {
  const arena = new Arena({ bytes: 1 << 15, checked });
  let marks: number[] = [];
  const make = (type) => ({ type, real: new List(type, arena), plain: [] as number[], olderMarks: [...marks] });
  const lists = [Float64Array, Int32Array, Uint16Array].map(make);

  return (choose) => {
    const list = pick(choose, lists);
    const { real, plain } = list;
    const operation = arena.remaining < 1 << 14 || plain.length > 200 ? 9 : choose(11);
    if (operation < 4) {
      for (let count = 1 + choose(20); count > 0; count--) {
        plain.push(choose(1000));
        real.push(plain[plain.length - 1]);
      }
    } else if (operation === 4) {
      real.sort();
      plain.sort((a, b) => a - b);
    } else if (operation === 5) {
      const divisor = 2 + choose(3);
      real.retain((value) => value % divisor > 0);
      list.plain = plain.filter((value) => value % divisor > 0);
    } else if (operation === 6) {
      if (plain.length > 0) assert.equal(real.pop(), plain.pop());
      else assert.throws(() => real.pop(), RangeError);
    } else if (operation < 9) {
      const at = arena.alloc(64);
      arena.u8.fill(0xee, at, at + 64);
      if (operation === 8) marks.push(arena.mark());
    } else if (operation === 10) {
      Object.assign(list, make(list.type));
    } else {
      marks = marks.slice(0, choose(marks.length + 1));
      if (marks.length > 0) arena.rewind(marks[marks.length - 1]);
      else arena.reset();
      for (const other of lists) {
        if (marks.length === 0 || other.olderMarks.includes(marks[marks.length - 1])) other.plain = [];
      }
    }
    for (const other of lists) {
      assert.equal(other.real.length, other.plain.length);
      assert(other.plain.every((value, index) => other.real.get(index) === value));
    }
  };
};
