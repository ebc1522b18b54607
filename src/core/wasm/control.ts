import { type Code, type Label, Operation } from './code.js';

const NO_RESULT = 0x40;
const END = 0x0b;

const structure = (opcode: number, label: Label, body: Code): Code => ({
  writeTo(output) {
    output.labels.push(label);
    output.raw([opcode, NO_RESULT]).code(body).raw([END]);
    output.labels.pop();
  },
});

function labelled(opcode: number, body: (label: Label) => Code): Code {
  const label = Symbol();
  return structure(opcode, label, body(label));
}

/** A branch to its label leaves it. */
export const block = (body: (exit: Label) => Code): Code => labelled(0x02, body);

/** A branch to its label starts it again. Without one, it runs once. */
export const loop = (body: (again: Label) => Code): Code => labelled(0x03, body);

export const when = (condition: Code, then: Code, otherwise?: Code): Code => [
  condition,
  structure(0x04, Symbol(), otherwise === undefined ? then : [then, new Operation([], [0x05]), otherwise]),
];

export const brIf = (label: Label, condition: Code): Code => ({
  writeTo: (output) =>
    output
      .code(condition)
      .raw([0x0d])
      .unsigned(output.labels.length - 1 - output.labels.indexOf(label)),
});

export const doWhile = (body: Code, condition: Code): Code => loop((again) => [body, brIf(again, condition)]);

/** The test stands before the loop and at its end, where Node 20 compiles it a quarter faster than at its start. */
export const whileTrue = (condition: Code, body: Code): Code => when(condition, doWhile(body, condition));
