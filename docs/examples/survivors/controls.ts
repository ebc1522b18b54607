/** The way that the player wants to go, in whole numbers, kept up to date from the keys and the pointer. */
export function listenToControls(canvas: HTMLCanvasElement): { x: number; y: number } {
  const toward = { x: 0, y: 0 };
  const held = new Set<string>();
  const isHeld = (arrow: string, letter: string): number => Number(held.has(arrow) || held.has(letter));

  /** The pointer that steers. While there is one, keys do not. */
  let pointer: number | undefined;

  function followKeys(): void {
    if (pointer !== undefined) return;
    toward.x = isHeld('ArrowRight', 'KeyD') - isHeld('ArrowLeft', 'KeyA');
    toward.y = isHeld('ArrowDown', 'KeyS') - isHeld('ArrowUp', 'KeyW');
  }

  function noteKey({ type, code }: KeyboardEvent): void {
    if (type === 'keydown') held.add(code);
    else held.delete(code);
    followKeys();
  }

  /** The camera keeps the player in the middle. */
  function followPointer({ type, pointerId, clientX, clientY }: PointerEvent): void {
    if (type === 'pointerdown') pointer ??= pointerId;
    if (pointerId !== pointer) return;
    toward.x = (clientX - innerWidth / 2) | 0;
    toward.y = (clientY - innerHeight / 2) | 0;
  }

  function dropPointer({ pointerId }: PointerEvent): void {
    if (pointerId === pointer) pointer = undefined;
    followKeys();
  }

  addEventListener('keydown', noteKey);
  addEventListener('keyup', noteKey);
  addEventListener('blur', () => {
    held.clear();
    pointer = undefined;
    followKeys();
  });
  canvas.addEventListener('pointerdown', followPointer);
  addEventListener('pointermove', followPointer);
  addEventListener('pointerup', dropPointer);
  addEventListener('pointercancel', dropPointer);
  return toward;
}
