import { kept, run } from '../game.js';

class Button {
  presses = 0;

  press() {
    this.presses++;
  }

  listen(slot: number) {
    kept[slot] = this.press.bind(this); // listen makes: bound function
  }
}

const button = new Button();
run(() => {
  for (let i = 0; i < 800; i++) button.listen(i);
});
