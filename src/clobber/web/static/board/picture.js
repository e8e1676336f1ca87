// The board as a file.

import { h } from "../dom.js";

/** @import {Drawing} from "./drawing.js" */

const STYLES = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-linecap",
  "stroke-linejoin",
  "stroke-dasharray",
  "stop-color",
  "opacity",
];
const TEXT_STYLES = ["font-family", "font-size", "font-weight", "text-anchor"];
const PNG_PIXELS = 1200;

/** The drawing with its style sheet's work written into it. @param {Drawing} drawing */
export function svgFile(drawing, scale = 0.8) {
  const copy = /** @type {SVGElement} */ (drawing.element.cloneNode(true));
  const copies = copy.querySelectorAll("*");
  drawing.element.querySelectorAll("*").forEach((element, index) => {
    const style = getComputedStyle(element);
    const parent = getComputedStyle(element.parentElement ?? element);
    const own = STYLES.filter(
      (name) => style.getPropertyValue(name) !== parent.getPropertyValue(name),
    );
    for (const name of element.tagName === "text" ? [...own, ...TEXT_STYLES] : own) {
      if (element.hasAttribute(name)) continue;
      copies[index].setAttribute(name, style.getPropertyValue(name));
    }
  });
  copy.removeAttribute("aria-hidden");
  copy.setAttribute("width", String(Math.round(drawing.width * scale)));
  copy.setAttribute("height", String(Math.round(drawing.height * scale)));
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}

/** @param {Drawing} drawing @returns {Promise<Blob>} */
export async function pngFile(drawing) {
  const scale = Math.max(0.3, PNG_PIXELS / Math.max(drawing.width, drawing.height));
  const image = h("img", { src: URL.createObjectURL(svgFile(drawing, scale)) });
  await image.decode();
  const canvas = h("canvas", { width: image.naturalWidth, height: image.naturalHeight });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve, reject) => canvas.toBlob((png) => (png ? resolve(png) : reject())));
}

/** @param {Blob} content @param {string} name */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
