import type { Layout } from '../layout.js';
import type { Parser } from './parse.js';

/** Whether the open bytes hold exactly the fields of `layout`, and every part could restore its own as they are. */
export function acceptsFields({ parts, fields }: Layout, { reader, fieldsAt, end }: Parser): boolean {
  reader.end = fieldsAt;
  for (let part = 0; part < fields.length; part++) {
    const from = reader.end;
    reader.start(fields[part]);
    if (!reader.finishesBy(end)) return false;
    reader.start(fields[part], from);
    if (!parts[part].saveable.accepts?.(reader)) return false;
    reader.finish();
  }
  return reader.end === end;
}
