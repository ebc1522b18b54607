import { relative, sep } from 'node:path';
import { type ParserPlugin, parse } from '@babel/parser';
import type { File, Node } from '@babel/types';
import { originalPositionFor, type SourceMapInput, TraceMap } from '@jridgewell/trace-mapping';
import type { Place } from '../core/formulas/language/syntax.js';

function syntaxOf(id: string): ParserPlugin[] {
  const common: ParserPlugin[] = ['decorators', 'decoratorAutoAccessors', 'deprecatedImportAssert'];
  if (/\.[cm]?ts($|\?)/.test(id)) return ['typescript', ...common];
  return /\.tsx($|\?)/.test(id) ? ['typescript', 'jsx', ...common] : ['jsx', ...common];
}

/** A user's file, and the places in it. */
export class SourceFile {
  /** From the working folder, so that a bundle has no path of the machine that built it. */
  readonly name: string;
  private readonly path: string;
  private map: TraceMap | undefined = undefined;

  /** `earlierMap` leads from `code` back to the file, if another plugin has changed it. */
  constructor(
    readonly code: string,
    private readonly id: string,
    private readonly earlierMap?: () => SourceMapInput,
  ) {
    [this.path] = id.split('?');
    this.name = relative(process.cwd(), this.path).replaceAll(sep, '/');
  }

  parse(): File {
    try {
      // What is wrong but can be read past is for the bundler to report.
      return parse(this.code, { sourceType: 'module', plugins: syntaxOf(this.id), errorRecovery: true });
    } catch (error) {
      const { loc, message } = error as Error & { loc?: { line: number; column: number } };
      throw loc ? this.errorAt(this.placeAt(loc), message.replace(/ \(\d+:\d+\)$/, '')) : error;
    }
  }

  placeOf(node: Node): Place {
    return this.placeAt(node.loc?.start ?? { line: 1, column: 0 });
  }

  textOf({ start, end }: Node): string {
    return this.code.slice(start ?? 0, end ?? 0);
  }

  /** Vite and Rollup show the code at `loc`, whose columns count from 0. */
  errorAt({ line, column }: Place, message: string): Error {
    const error = new SyntaxError(`${this.name}:${line}:${column}: ${message}`);
    return Object.assign(error, { id: this.path, loc: { file: this.path, line, column: column - 1 } });
  }

  private placeAt(position: { line: number; column: number }): Place {
    this.map ??= this.earlierMap && new TraceMap(this.earlierMap());
    const original = this.map && originalPositionFor(this.map, position);
    const { line, column } = original?.line ? original : position;
    return { line, column: column + 1 };
  }
}
