// The names of squares, and their places in `cells`.

/** @typedef {{files: number, ranks: number}} Size */

/** @param {number} file @returns {string} */
export function fileName(file) {
  const before = file >= 26 ? fileName(Math.floor(file / 26) - 1) : "";
  return before + String.fromCharCode(97 + (file % 26));
}

/** @param {Size} size @param {number} place */
export function squareName(size, place) {
  return fileName(place % size.files) + (Math.floor(place / size.files) + 1);
}

/** Where a move starts and ends; nowhere for a pass.
 * @param {Size} size @param {string | null | undefined} move */
export function placesOf(size, move) {
  return [...(move ?? "").matchAll(/([a-z]+)([0-9]+)/g)].map(([, letters, rank]) => {
    const file = [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 96, 0);
    return (Number(rank) - 1) * size.files + file - 1;
  });
}
