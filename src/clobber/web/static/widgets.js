// The small parts that pages are made of.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { Refusal } from "./link.js";
import { _, digits, sentence } from "./words.js";

/** @import {Attributes, Child} from "./dom.js" */
/** @import {IconName} from "./icons.js" */

export const toast = h("div", { class: "toast", role: "alert" });
export const announcer = h("div", { class: "unseen", role: "log", "aria-live": "polite" });

let toastTimer = 0;

/** Shows a short message for as long as it takes to read. @param {string} text */
export function tell(text) {
  clearTimeout(toastTimer);
  toast.textContent = text;
  toastTimer = setTimeout(() => toast.replaceChildren(), 3000 + 60 * text.length);
}

/** Says something to a screen reader alone. @param {string} text */
export function announce(text) {
  announcer.append(h("p", {}, text));
  if (announcer.childElementCount > 4) announcer.firstChild?.remove();
}

/** Shows why a request failed: in the open dialog, if there is one. @param {unknown} error */
export function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  if (error.kind === "stopped") return;
  const place = document.querySelector("dialog[open] .complaint");
  if (!place) return tell(sentence(error.message));
  place.textContent = sentence(error.message);
  place.scrollIntoView({ block: "nearest" });
}

/**
 * @param {string} label @param {IconName | null} picture @param {() => unknown} act
 * @param {Attributes} [attributes]
 */
export function button(label, picture, act, attributes = {}) {
  const onclick = () => Promise.resolve(act()).catch(complain);
  const all = { type: "button", class: "button", "data-key": label, onclick, ...attributes };
  return h("button", all, picture && icon(picture), h("span", {}, label));
}

/**
 * A button that shows only its picture.
 * @param {string} label @param {IconName} picture @param {() => unknown} act
 * @param {Attributes} [attributes]
 */
export function iconButton(label, picture, act, attributes = {}) {
  return button(label, picture, act, { class: "button bare", title: label, ...attributes });
}

/** @param {string} label @param {IconName | null} picture @param {string} href */
export function linkButton(label, picture, href, kind = "") {
  const attributes = { class: `button ${kind}`, href, "data-key": label };
  return h("a", attributes, picture && icon(picture), h("span", {}, label));
}

/** @param {string} color */
export const chip = (color) => h("span", { class: `chip ${color}`, "aria-hidden": "true" });

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) =>
  h("label", { class: "field" }, h("span", {}, label), control);

let groups = 0;

/**
 * Radio buttons that look like a row of buttons.
 * @param {string} legend
 * @param {[string, ...Child[]][]} options Each is a value, and then what it shows.
 * @param {string} chosen
 * @param {(value: string) => void} onChoose
 */
export function choice(legend, options, chosen, onChoose) {
  const name = `choice-${++groups}`;
  const labels = options.map(([value, ...shown]) => {
    const onchange = () => onChoose(value);
    const input = h("input", { type: "radio", name, value, checked: value === chosen, onchange });
    return h("label", {}, input, h("span", {}, ...shown));
  });
  return h("fieldset", { class: "choice" }, h("legend", {}, legend), h("div", {}, ...labels));
}

/** @param {string} label @param {boolean} checked @param {(on: boolean) => void} onToggle */
export function toggle(label, checked, onToggle) {
  const input = h("input", { type: "checkbox", checked, onchange: () => onToggle(input.checked) });
  return h("label", { class: "toggle" }, input, label);
}

/**
 * A box for a whole number. Unlike the browser's own, it shows and takes the language's digits.
 * @param {string} label @param {number} start @param {number} least @param {number} most
 */
export function numberField(label, start, least, most) {
  const input = h("input", { inputmode: "numeric", value: digits(start), autocomplete: "off" });
  const own = [...digits("0123456789")];
  return {
    input,
    element: field(label, input),
    read() {
      const text = [...input.value.trim()].map((c) => (own.includes(c) ? own.indexOf(c) : c));
      const number = /^[0-9]+$/.test(text.join("")) ? Number(text.join("")) : Number.NaN;
      if (number >= least && number <= most) return number;
      const fields = { name: label, least, most };
      throw new Refusal(
        _("{name}: give a whole number from {least} to {most}.", fields),
        "invalid",
      );
    },
  };
}

/**
 * Opens a dialog. With `action` it is a form, which closes once `action.run` has succeeded.
 * @param {string} title
 * @param {Child[]} content
 * @param {{label: string, run: () => unknown}} [action]
 */
export function dialog(title, content, action) {
  const close = () => element.close();
  let isBusy = false;
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    try {
      if ((await action?.run()) !== false) close();
    } catch (error) {
      complain(error);
    }
    isBusy = false;
  }
  const element = h(
    "dialog",
    { "aria-label": title, onclose: () => element.remove() },
    h(
      "form",
      { onsubmit },
      h(
        "div",
        { class: "dialog-head" },
        h("h2", {}, title),
        iconButton(_("Close"), "close", close),
      ),
      h("div", { class: "dialog-body" }, ...content),
      h(
        "div",
        { class: "dialog-foot" },
        h("p", { class: "complaint", role: "alert" }),
        action && h("button", { class: "button primary" }, action.label),
      ),
    ),
  );
  document.body.append(element);
  element.showModal();
  return element;
}

/** A link or a text, with a button that copies it. @param {string} label @param {string} text */
export function copyable(label, text) {
  const input = h("input", { readonly: true, value: text, onfocus: () => input.select() });
  const copy = button(_("Copy"), null, async () => {
    input.select();
    // Other devices in the room are on plain HTTP, where there is no clipboard API.
    if (navigator.clipboard) await navigator.clipboard.writeText(text).catch(() => {});
    else document.execCommand("copy");
    copy.lastChild?.replaceWith(h("span", {}, _("Copied")));
    announce(_("Copied"));
  });
  return h("div", { class: "joined" }, field(label, input), copy);
}

/** A box in which to type a move. @param {(move: string) => unknown} onMove */
export function moveBox(onMove) {
  const input = h("input", {
    "aria-label": _("Type a move, such as a2a1"),
    placeholder: _("Type a move, such as a2a1"),
    maxlength: 40,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    if (input.value.trim()) onMove(input.value);
    input.value = "";
  }
  return h("form", { class: "move-box", onsubmit }, input);
}

/**
 * Buttons and arrow keys that walk through a game.
 * @param {(way: "first" | "back" | "forward" | "last") => void} go
 * @param {AbortSignal} signal
 */
export function walker(go, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const way = { ArrowLeft: "back", ArrowRight: "forward" }[event.key];
    const isTaken = /** @type {Element} */ (event.target).closest("input,select,dialog,textarea");
    if (!way || isTaken || event.defaultPrevented || event.altKey || event.metaKey) return;
    event.preventDefault();
    go(way === "back" ? "back" : "forward");
  }
  document.addEventListener("keydown", onKey, { signal });
  return h(
    "div",
    { class: "walker" },
    iconButton(_("To the start"), "first", () => go("first")),
    iconButton(_("One move back"), "back", () => go("back")),
    iconButton(_("One move forward"), "forward", () => go("forward")),
    iconButton(_("To the end"), "last", () => go("last")),
  );
}

/**
 * A box for many buttons. Only one of them is to be a stop for Tab; up and down reach the rest.
 * @param {string} kind @param {string} label
 */
export function buttonList(kind, label) {
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const buttons = [...list.querySelectorAll("button")];
    buttons[buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + step]?.focus();
  }
  const list = h("div", { class: kind, role: "group", "aria-label": label, onkeydown });
  return list;
}

/** Scrolls a list, and not the page, to its current entry. @param {HTMLElement} list */
export function revealCurrent(list) {
  const entry = list.querySelector("[aria-current]");
  if (entry instanceof HTMLElement) list.scrollTop = entry.offsetTop - list.clientHeight / 3;
}
