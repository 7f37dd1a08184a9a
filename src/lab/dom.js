// Helpers for the page's elements, which the other scripts share.

/* exported queryAll, getElement, createElement, createButton, showWarning */

/** @type {<T extends HTMLElement = HTMLInputElement>(parent: ParentNode, selector: string) => T[]} */
const queryAll = (parent, selector) => /** @type {any} */ ([...parent.querySelectorAll(selector)]);

/** @param {string} id */
const getElement = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {(tag: string, textContent: string, className?: string) => HTMLElement} */
const createElement = (tag, textContent, className = "") => Object.assign(document.createElement(tag), { textContent, className });

/** @type {(label: string, onclick: () => void) => HTMLElement} */
const createButton = (label, onclick) => Object.assign(createElement("button", label, "action"), { onclick });

/** Shows `message` at the top of the page. @param {string} message @param {HTMLElement[]} buttons */
function showWarning(message, ...buttons) {
  const warning = getElement("warning");
  warning.replaceChildren(message, ...buttons.flatMap((button) => [" ", button]));
  warning.hidden = false;
  warning.scrollIntoView({ block: "nearest" });
}
