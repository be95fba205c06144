// The seats: their buttons, lamps and names.

import { arc, point, shape } from "./shapes.js";

const SEAT_RADIUS = 38.9;
const NAME_RADIUS = 47.4; // to the middle of the letters
const NAME_SIZE = 2.7;
const DARK_INK_ABOVE = 0.3;

export class Lid {
  #box;
  #seats = [];

  constructor(box) {
    this.#box = box;
  }

  build(count) {
    const pattern = document.querySelector("#seat").content.firstElementChild;
    this.#seats = Array.from({ length: count }, (_, place) => {
      const seat = pattern.cloneNode(true);
      const [x, y] = point(place / count, SEAT_RADIUS);
      seat.dataset.button = seat.querySelector("b").textContent = place + 1;
      seat.style.setProperty("--x", x.toFixed(3));
      seat.style.setProperty("--y", y.toFixed(3));
      return seat;
    });
    this.#box.querySelector("#seats").replaceChildren(...this.#seats);
  }

  showClosed(closed) {
    for (const button of this.#box.querySelectorAll("[data-button]")) {
      button.classList.toggle("closed", closed.includes(button.dataset.button));
    }
  }

  showLamps(duties) {
    for (const seat of this.#seats) {
      const seen = Math.sqrt(duties[seat.dataset.button] ?? 0); // the eye is not linear
      seat.style.setProperty("--lamp", seen.toFixed(3));
      seat.classList.toggle("lit", seen > DARK_INK_ABOVE);
    }
  }

  showNames(names) {
    const rim = this.#box.querySelector("#names");
    rim.replaceChildren();
    this.#seats.forEach((seat, place) => {
      const name = names[place + 1];
      seat.setAttribute("aria-label", name ? `Seat ${place + 1}, ${name}` : `Seat ${place + 1}`);
      if (name) this.#letter(rim, place, name);
    });
  }

  // Along the rim, the right way up for whoever faces the screen.
  #letter(rim, place, name) {
    const turns = place / this.#seats.length;
    const way = turns >= 0.25 && turns <= 0.75 ? 1 : -1;
    const baseline = NAME_RADIUS - way * 0.38 * NAME_SIZE;
    const id = `rim-${place}`;
    const path = shape("path", { id, d: arc(turns - way * 0.2, turns + way * 0.2, baseline) });
    const text = shape("text", { "font-size": NAME_SIZE });
    text.appendChild(shape("textPath", { href: `#${id}`, startOffset: "50%" })).textContent = name;
    rim.append(path, text);
    const room = (0.9 * 2 * Math.PI * baseline) / this.#seats.length;
    document.fonts.ready.then(() => {
      text.setAttribute("font-size", NAME_SIZE * Math.min(1, room / text.getComputedTextLength()));
    });
  }
}
