// Rewrites a file so that each formula's description reaches the library.

import babel, { type NodePath } from '@babel/traverse';
import type { Function as FunctionNode, Node, Program } from '@babel/types';
import type { SourceMapInput } from '@jridgewell/trace-mapping';
import MagicString, { type SourceMap } from 'magic-string';
import { Mistake } from '../core/formulas/language/error.js';
import { pack } from '../core/formulas/typed/packing.js';
import { type CompilerName, findFormulas, type Usage } from './find.js';
import type { FoundCapture } from './names.js';
import { DIRECTIVE, directiveOf } from './nodes.js';
import { SourceFile } from './source-file.js';
import { translate } from './translate.js';

/** Node gives a CommonJS module's exports as its default, and Vitest gives the default among them. */
const traverse: typeof babel.default = babel.default ?? babel;

const startOf = (node: Node): number => node.start as number;
const endOf = (node: Node): number => node.end as number;

const accessCode = ({ name, holder }: FoundCapture): string => `[() => ${name}${holder ? `, () => ${holder}` : ''}]`;

class Rewriter {
  readonly output: MagicString;
  /** Names that the file does not use. */
  private readonly register: string;
  private readonly values: string;
  private readonly places: string;

  constructor(
    private readonly file: SourceFile,
    private readonly program: NodePath<Program>,
    private readonly mayCheckTypes: boolean,
  ) {
    this.output = new MagicString(file.code);
    [this.register, this.values, this.places] = ['formula', 'values', 'places'].map((name) =>
      program.scope.generateUid(name),
    );
  }

  addImport(): void {
    this.output.appendLeft(
      startOf(this.program.node.body[0]),
      `import { _formula as ${this.register} } from 'framemem';`,
    );
  }

  leaveOutParser({ node, compiler }: CompilerName): void {
    // Only the name changes, so that any line break around it stays.
    const rename = (name: Node, text: string): unknown => this.output.update(startOf(name), endOf(name), text);
    if (node.type === 'ImportSpecifier')
      rename(node.imported, `_${compiler}${startOf(node.local) === startOf(node) ? ` as ${compiler}` : ''}`);
    else if (node.type === 'MemberExpression') rename(node.property, node.computed ? `'_${compiler}'` : `_${compiler}`);
  }

  describe(path: NodePath<FunctionNode>, { name, isOnlyCompiled }: Usage): void {
    const { output, register } = this;
    const { node } = path;
    if (path.isMethod())
      throw new Mistake(
        this.file.placeOf(node),
        'A method cannot be a formula. Write it as an arrow function: name = (…) => { … }.',
      );
    const description = this.descriptionCode(path, name);
    // So that a library which was built with the plugin is not read again.
    const directive = directiveOf(node);
    if (directive) output.update(startOf(directive), endOf(directive), `'${DIRECTIVE}: read';`);
    if (node.type === 'FunctionDeclaration' && node.id) {
      // A declaration can be used from the start of its block.
      const [first] = (path.parentPath.isExportDeclaration() ? path.parentPath : path).container as Node[];
      output.appendLeft(startOf(first), `${register}(${node.id.name}, ${description});`);
    } else {
      // Minifiers drop a dead branch, while a loader that checks types still takes the kernel's from it.
      const [before, after] = isOnlyCompiled ? ['0 ? ', ' : undefined'] : ['', ''];
      output.prependRight(startOf(node), `/* @__PURE__ */ ${register}(${before}`);
      output.appendLeft(endOf(node), `${after}, ${description})${node.type === 'FunctionDeclaration' ? ';' : ''}`);
    }
  }

  /** The code of a function that gives a `Description`. */
  private descriptionCode(path: NodePath<FunctionNode>, name: string | undefined): string {
    const tree = translate(this.file, path);
    const fields = JSON.stringify({ file: this.file.name, name, ...pack(tree) }).slice(1, -1);
    const accesses = tree.captures.map(accessCode).join(', ');
    const code = `() => ({ ${fields}, accesses: [${accesses}], store: ${this.storeCode(tree.captures)} })`;
    // TypeScript can pass over only a whole line.
    return this.mayCheckTypes ? `/* @ts-ignore */\n${code}\n` : code;
  }

  /** One function for all captures, since V8 optimises a larger one after fewer calls. */
  private storeCode(captures: FoundCapture[]): string {
    const { values, places } = this;
    const stores = captures.map(({ name, stability }, index) =>
      stability === 'fixed' ? '' : `if (${places}[${index}] >= 0) ${values}[${places}[${index}]] = ${name};`,
    );
    return `(${values}, ${places}) => { ${stores.join('')} }`;
  }
}

function programOf(file: SourceFile): NodePath<Program> {
  let program: NodePath<Program> | undefined;
  traverse(file.parse(), {
    Program(path) {
      program = path;
    },
    // Babel does not count `constructor(private speed)` as a parameter, so an outer `const speed` would show through.
    TSParameterProperty(path) {
      path.scope.registerBinding('param', path.get('parameter'));
    },
    // Nor does it know these names, so a game's own `namespace Math` would pass for JavaScript's.
    Declaration(path) {
      if (!/^TS(Enum|Module|ImportEquals)Declaration$/.test(path.type)) return;
      const [id, { scope }] = [path.get('id') as NodePath, path.parentPath];
      if (id.isIdentifier() && !scope.hasOwnBinding(id.node.name)) scope.registerBinding('let', id);
    },
  });
  return program as NodePath<Program>;
}

/** What the bundler's other plugins or loaders do to the file. */
export interface Pipeline {
  /** Leads from the code back to the file, if one has changed it already. */
  readonly earlierMap?: () => SourceMapInput;
  /** A later one may check the output's types. Otherwise every line keeps its number, even without the source map. */
  readonly mayCheckTypes?: boolean;
}

/** Nothing if the file has no formula. Throws, with the file and the line, for whatever is outside the language. */
export function transform(
  code: string,
  id: string,
  { earlierMap, mayCheckTypes = false }: Pipeline = {},
): { code: string; map: SourceMap } | undefined {
  const file = new SourceFile(code, id, earlierMap);
  const program = programOf(file);
  const { functions, withoutText } = findFormulas(program);
  const rewriter = new Rewriter(file, program, mayCheckTypes);
  try {
    if (functions.size > 0) rewriter.addImport();
    for (const name of withoutText) rewriter.leaveOutParser(name);
    for (const [path, usage] of functions) rewriter.describe(path, usage);
  } catch (error) {
    throw error instanceof Mistake ? file.errorAt(error.at, error.message) : error;
  }
  const { output } = rewriter;
  if (!output.hasChanged()) return undefined;
  return { code: output.toString(), map: output.generateMap({ source: id, includeContent: true, hires: 'boundary' }) };
}
