export function boundsOf(id) {
  return { left: id, top: id, right: id + 8, bottom: id + 8 }; // boundsOf makes: object
}
