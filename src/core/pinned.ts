/**
 * Returns `fn`, in a form that minifiers leave where it is. They move a plain function that a game calls from only one
 * place to that place, where it becomes a closure that is allocated on each call.
 */
export const pinned = <Fn>(fn: Fn): Fn => fn;
