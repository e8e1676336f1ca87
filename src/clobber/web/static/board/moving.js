// What the pages that take moves have in common.

import { _ } from "../words.js";
import { placesOf, squareName } from "./squares.js";

/** @import {Sketch} from "../types.js" */

/** A legal move's look, to show at once; the server's word replaces it.
 * @param {Sketch} view @param {string} move @returns {Sketch} */
export function preview(view, move) {
  const [from, to] = placesOf(view, move);
  if (to === undefined) return view;
  const cells = [...view.cells];
  cells[to] = cells[from] + (view.towers ? Math.sign(cells[from]) * Math.abs(cells[to]) : 0);
  cells[from] = 0;
  return { ...view, cells };
}

/** Why the mover has no move from a square. @param {Sketch} view @param {number} place */
export function whyNotFrom(view, place) {
  const square = squareName(view, place);
  const cell = view.cells[place];
  if (!cell) return _("{square} is an empty square", { square });
  if (cell > 0 === (view.turn === "white")) {
    return _("The stone on {square} has no neighbour that it can take.", { square });
  }
  return view.turn === "white"
    ? _("{square} is not your stone (White is to move)", { square })
    : _("{square} is not your stone (Black is to move)", { square });
}
