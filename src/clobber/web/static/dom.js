// Builds elements. Text only ever becomes text nodes, so nothing that a user wrote is markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes] A function under `onclick` listens for `click`.
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return furnished(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return furnished(element, attributes, children);
}

/**
 * Replaces an element's children, unless they would look the same. The focus stays on the child
 * with the same `data-key`. Old listeners may be kept, so they must act on the present state.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const fresh = furnished(document.createElement("div"), {}, children).childNodes;
  const old = parent.childNodes;
  if (old.length === fresh.length && [...old].every((node, i) => node.isEqualNode(fresh[i])))
    return;
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  parent.replaceChildren(...fresh);
  if (!focused || focused === parent) return;
  const key = CSS.escape(focused.getAttribute("data-key") ?? "");
  const heir = focused.isConnected
    ? focused
    : (parent.querySelector(`[data-key="${key}"]:not(:disabled)`) ??
      parent.querySelector("button:enabled, a") ??
      document.querySelector("[role=gridcell][tabindex='0']"));
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function furnished(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}
