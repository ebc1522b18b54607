// A small game whose rules need no JavaScript loop over rows.

import type * as Core from 'framemem';

const WALK = `
  const tileAt = (px, py) => floor(py / 16) * 8 + floor(px / 16);
  const tile = tileAt(x, y);
  let vx = flowX[tile] * speeds[kind] + knockX, vy = flowY[tile] * speeds[kind] + knockY;
  for (const other of within(crowd, x, y, 4)) {
    vx += (x - other.x) * 0.1;
    vy += (y - other.y) * 0.1;
  }
  if (!walls[tileAt(x + vx, y)]) x += vx;
  if (!walls[tileAt(x, y + vy)]) y += vy;
  knockX *= 0.5 ** speeds[kind];
  knockY *= 0.5 ** speeds[kind];
`;

const SHOOT = `
  for (const enemy of along(crowd, x, y, x + vx, y + vy, 1)) {
    if (handle(enemy) == lastHit) continue;
    lastHit = handle(enemy);
    enemy.hp -= 2;
    showDamage(1, enemy.x, enemy.y, 2);
    pierce--;
    if (pierce > 0) continue;
    kill();
    return;
  }
  x += vx;
  y += vy;
  if (hypot(x - 64, y - 64) > 90) kill();
`;

const HOME = `
  const prey = follow(enemies, target) || nearest(crowd, x, y, 60, (enemy) => enemy.kind > 0) || nearest(crowd, x, y);
  if (!prey) return;
  target = handle(prey);
  const distance = hypot(prey.x - x, prey.y - y);
  if (distance < 6) {
    kill();
    prey.hp -= 9;
  }
  x += 5 * (prey.x - x) / (distance + 1);
  y += 5 * (prey.y - y) / (distance + 1);
`;

const AURA = `
  for (const enemy of within(crowd, x, y, 14)) {
    enemy.hp -= 1;
    enemy.knockX += sign(enemy.x - x) * log(2 + enemy.kind);
    enemy.knockY += tan(asin(clamp((enemy.y - y) / 30, -0.9, 0.9)));
  }
`;

const DIE = `
  if (hp > 0) return;
  kill();
  totals[0]++;
  dropGem(1, x, y, 1 << kind);
  playSound(kind);
`;

const COLLECT = `
  const player = follow(players, hero);
  if (!player) return;
  x = mix(x, player.x, 0.3);
  y = mix(y, player.y, 0.3);
  if (hypot(player.x - x, player.y - y) > 3) return;
  player.experience += value;
  totals[1] += value;
  kill();
`;

export function survivors({ compileKernel, compileSpawner, Grid, HandleArray, Pool }: typeof Core, arena: Core.Arena) {
  const F = Float32Array;
  const poolOf = (name, columns) => new Pool(arena, { name, capacity: 60, columns: { x: F, y: F, ...columns } });
  const players = poolOf('players', { experience: Int32Array });
  const enemies = poolOf('enemies', { knockX: F, knockY: F, radius: F, hp: Int16Array, kind: Uint8Array });
  const shots = poolOf('shots', { vx: F, vy: F, pierce: Int8Array, lastHit: HandleArray });
  const missiles = poolOf('missiles', { target: HandleArray });
  const [gems, numbers] = ['gems', 'numbers'].map((name) => poolOf(name, { value: Uint16Array }));
  const pools = [players, enemies, shots, missiles, gems, numbers];
  const crowd = new Grid(enemies, { x: 'x', y: 'y', radius: 'radius', cellSize: 8 });
  const totals = arena.array(Int32Array, 3);
  const [dropGem, showDamage] = [gems, numbers].map((pool) =>
    compileSpawner(pool, ['px', 'py', 'n'], 'x = px; y = py; value = n'),
  );
  const uses = {
    ...{ players, enemies, crowd, totals, dropGem, showDamage },
    flowX: F.from({ length: 64 }, (_, tile) => (3.5 - (tile % 8)) / 3),
    flowY: F.from({ length: 64 }, (_, tile) => (3.5 - (tile >> 3)) / 3),
    walls: Uint8Array.from({ length: 64 }, (_, tile) => Number(tile % 13 === 5)),
    speeds: Float64Array.of(1, 1.5, 2.25),
    playSound: () => totals[2]++,
  };
  const rule = (pool, text, parameters = []) => compileKernel(pool, parameters, text, { uses });
  const spawners = [
    [enemies, 'x = 128 * random(); y = 128 * random(); kind = 3 * random(); hp = 3 + 2 * kind; radius = 2 + kind'],
    [shots, 'const angle = 2 * PI * random(); x = y = 64; vx = 20 * cos(angle); vy = 20 * sin(angle); pierce = 2'],
    [missiles, 'x = y = 64; if (random() < 0.8) kill()'],
  ].map(([pool, text]) => compileSpawner(pool, [], text));
  const walk = rule(enemies, WALK);
  const rules = [
    rule(shots, SHOOT),
    rule(missiles, HOME),
    rule(players, AURA),
    rule(enemies, DIE),
    rule(numbers, 'y--; if (y < 40) kill()'),
  ];
  const collect = rule(gems, COLLECT, ['hero']);
  compileSpawner(players, [], 'x = y = 64')(1);
  const hero = players.handle(0);

  function tick() {
    for (let index = 0; index < spawners.length; index++) spawners[index](2);
    crowd.rebuild();
    walk();
    crowd.rebuild();
    for (let index = 0; index < rules.length; index++) rules[index]();
    collect(hero);
    for (let index = 0; index < pools.length; index++) pools[index].sweep();
  }
  return { pools, totals, tick };
}
