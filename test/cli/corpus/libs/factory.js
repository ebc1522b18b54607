export const add = {};

function register(name, make) {
  add[name] = make;
}

register('box', (id) => {
  return { left: id, top: id, right: id + 8, bottom: id + 8 }; // (anonymous) makes: object
});
