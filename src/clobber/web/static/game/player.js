// A player's name and clock. The server keeps the time; this only counts down between its words.

import { fill, h } from "../dom.js";
import { announce } from "../notices.js";
import { colorName, playerName } from "../phrases.js";
import { chip } from "../widgets.js";
import { _, digits } from "../words.js";

/** @import {Color, Game} from "../types.js" */

const LOW_SECONDS = 20;

export class Player {
  #name = h("div", { class: "who" });
  #clock = h("div", { class: "clock", role: "timer" });
  #left = 0;
  /** When `#left` was true, if the clock runs. @type {number | null} */
  #since = null;
  #warns = false;

  /** @param {string} side @param {AbortSignal} signal */
  constructor(side, signal) {
    this.element = h("div", { class: `player ${side}` }, this.#name, this.#clock);
    const timer = setInterval(() => this.#tick(), 100);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** @param {Game} game @param {Color} color */
  show(game, color) {
    const seat = game.seats[color];
    const name = playerName(game, color);
    const isAway = game.opponent === "friend" && !seat.open && !game.present.includes(color);
    fill(
      this.#name,
      chip(color),
      h("bdi", {}, name),
      name !== colorName(color) && h("span", { class: "unseen" }, colorName(color)),
      isAway && !game.ending && h("small", {}, _("not here")),
    );
    this.element.classList.toggle("to-move", !game.ending && game.view.turn === color);
    this.#clock.hidden = !game.clock || seat.level !== null;
    this.#clock.setAttribute(
      "aria-label",
      color === "white" ? _("White's clock") : _("Black's clock"),
    );
    this.#left = game.clock?.[color] ?? 0;
    this.#since = game.clock?.running === color ? performance.now() : null;
    this.#warns = game.mine.includes(color) && this.#left > LOW_SECONDS;
    this.#tick();
  }

  #tick() {
    if (this.#clock.hidden) return;
    const runs = this.#since !== null;
    const left = Math.max(
      0,
      this.#left - (performance.now() - (this.#since ?? 0)) * (runs ? 0.001 : 0),
    );
    const whole = Math.ceil(left);
    const text = digits(`${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`);
    if (this.#clock.textContent !== text) this.#clock.textContent = text;
    this.#clock.classList.toggle("running", runs);
    this.#clock.classList.toggle("low", left <= LOW_SECONDS);
    if (this.#warns && left <= LOW_SECONDS) {
      this.#warns = false;
      announce(_("Your time is nearly up."));
    }
  }
}
