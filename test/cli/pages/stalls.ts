// An empty frame loop, and one kind of stall after another.
const cells = new Int32Array(1024);

/** A fixed amount of work, so that a busy machine makes it longer and not thinner. A fast one repeats it for 45 ms. */
function grind() {
  const untilMs = performance.now() + 45;
  for (let round = 0; round < 60 || performance.now() < untilMs; round++) {
    for (let i = 0; i < 1_000_000; i++) cells[i & 1023] += i;
  }
}

function slowStep() {
  grind();
}

function onToggle() {
  grind();
}

function onResult() {
  grind();
}

function heavyFrame() {
  grind();
}

const text = document.body.appendChild(document.createElement('div'));
text.style.visibility = 'hidden';

function reflow() {
  text.innerHTML = '<span>word </span>'.repeat(20_000);
  cells[0] = text.offsetHeight;
  text.textContent = '';
}

function compileMod() {
  const body = Array.from({ length: 40 }, () => `a = (a + ${Math.random()}) * b[a];`.repeat(2500)).join('');
  cells[1] = new Function('a', 'b', body).length;
}

addEventListener('message', onResult);
const menu = document.body.appendChild(document.createElement('details'));
menu.addEventListener('toggle', onToggle);
const stalls = [
  () => setTimeout(slowStep),
  () => menu.toggleAttribute('open'),
  () => postMessage(0),
  () => requestAnimationFrame(heavyFrame),
  () => setTimeout(reflow),
  () => setTimeout(compileMod),
];

let frames = 0;
function frame() {
  if (++frames % 5 === 0) stalls[(frames / 5) % stalls.length]();
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
