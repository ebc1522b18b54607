// Runs once, after the clicks and before the warm-up. A default export means the same.
export async function start(page) {
  await page.mouse.click(640, 400);
}

// Runs again and again until the command ends.
export async function play(page) {
  await page.keyboard.press('Space', { delay: 200 });
}
