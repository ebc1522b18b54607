import type { Rows } from '../../pool/rows.js';
import { columnTypeOf, FLOAT_COLUMN, typeOfElements } from '../program/column-types.js';
import { ALWAYS, type Node, nodeOf } from '../program/graph.js';
import type { Effects } from '../program/program.js';
import { Mistake } from './error.js';
import type { Flow, Variable } from './flow.js';
import type { Name } from './syntax.js';
import { type Data, fromElement, type Placed, packed, toElement } from './values.js';

const elementOf = ({ value }: Variable): Node => (value as Data).node;

/** The columns of the own row that a formula names. Each is a variable that holds the bits of its element. */
export class OwnColumns {
  private readonly variables = new Map<string, Variable>();
  /** By column, where it was last assigned. */
  readonly written = new Map<string, Name>();

  constructor(
    private readonly table: Rows,
    private readonly flow: Flow,
  ) {}

  /** In the order of their `column` nodes. */
  get names(): string[] {
    return [...this.variables.keys()];
  }

  read(column: Name): Data {
    return fromElement({ name: column.name, array: this.table.columns[column.name] }, elementOf(this.variable(column)));
  }

  write(column: Name, value: Placed): void {
    const variable = this.variable(column);
    this.flow.assign(variable, packed(toElement(this.table.columns[column.name], value), column.name), column.at);
    this.written.set(column.name, column);
  }

  effects(): Pick<Effects, 'columnTypes' | 'stores'> {
    const { names, table, written } = this;
    const stores = [...this.variables.values()].map((variable, column) => ({ column, value: elementOf(variable) }));
    return {
      columnTypes: names.map((name) => typeOfElements(table.columns[name])),
      stores: stores.filter(({ column }) => written.has(names[column])),
    };
  }

  private variable({ name, at }: Name): Variable {
    const { variables, table } = this;
    const array = table.columns[name];
    if (!columnTypeOf(array)) {
      const type = array?.constructor.name;
      throw new Mistake(
        at,
        `"${name}" is a ${type}, which 32-bit floats would damage. Make it a ${FLOAT_COLUMN.name}.`,
      );
    }
    if (!variables.has(name)) {
      variables.set(name, { value: packed(nodeOf('column', variables.size), name), rows: ALWAYS, depth: 0 });
    }
    return variables.get(name) as Variable;
  }
}
