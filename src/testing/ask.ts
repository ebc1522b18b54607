import type { Session } from 'node:inspector';

/** A session on the caller's own thread answers before `post` returns. */
export function ask<Answer>(session: Session, method: string, parameters: object = {}): Answer {
  let outcome: { error: Error | null; answer?: object } = { error: new Error(`${method} got no answer.`) };
  session.post(method, parameters, (error, answer) => {
    outcome = { error, answer };
  });
  if (outcome.error) throw outcome.error;
  return outcome.answer as Answer;
}
