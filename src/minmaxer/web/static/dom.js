// Describes the page as plain values, and brings the document into line with them. Elements that
// stay are kept, so that focus, scrolling and a drag all outlive a redraw.

/**
 * Attributes and `on...` handlers. Besides those: a change of `key` makes a new element, `html` is
 * markup that the server drew, and `after` gets the element once it is up to date.
 * @typedef {{ [name: string]: any, key?: unknown, html?: string, after?: (element: any) => void,
 *   onclick?: (event: MouseEvent) => unknown, onkeydown?: (event: KeyboardEvent) => unknown }} Props
 * @typedef {{ tag: string, props: Props, children: Array<Part | string> }} Part
 * @typedef {Part | string | number | false | null | undefined} Child
 * @typedef {Child | Child[]} Children
 */

const NOT_ATTRIBUTES = new Set(["key", "html", "after", "value", "checked"]);
const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Part>} */
const drawn = new WeakMap();
/** @type {Map<string, any>} */
const locals = new Map();
/** @type {() => Children} */
let describe = () => null;
let isDue = false;
/** @type {Map<string, any>} */
const steadyParts = new Map();

/**
 * An element. `selector` is its tag and classes, as in "p.note".
 * @param {string} selector @param {Props} [props] @param {Children[]} children @returns {Part}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  if (classes.length) props = { ...props, class: [...classes, props.class ?? ""].join(" ").trim() };
  // A child that is left out still holds its place, so that its siblings keep their elements.
  const parts = children
    .flat()
    .map((x) => (typeof x === "object" && x) || `${x === 0 ? 0 : x || ""}`);
  return { tag, props, children: parts };
}

/** The names whose values are true, as classes. @param {Record<string, unknown>} flags */
export function classes(flags) {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
}

/** @param {() => Children} page */
export function show(page) {
  describe = page;
  redraw();
}

export function redraw() {
  steadyParts.clear();
  redrawProgress();
}

/**
 * A part of the page that shows no run's progress. Leaving it alone while only that changes keeps
 * the processor for the search.
 * @template T @param {string} key @param {() => T} describePart @returns {T}
 */
export function steady(key, describePart) {
  if (!steadyParts.has(key)) steadyParts.set(key, describePart());
  return steadyParts.get(key);
}

/** Redraws all but the steady parts. */
export function redrawProgress() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    const root = document.getElementById("page");
    if (root) patchChildren(root, h("div", {}, describe()).children);
  });
}

/**
 * What is only about looking, such as the brush in hand. The player's input is never kept here.
 * @template T @param {string} key @param {T} first @returns {T}
 */
export function local(key, first) {
  if (!locals.has(key)) locals.set(key, first);
  return locals.get(key);
}

/** @template {object} T @param {T} state @param {Partial<T>} change */
export function update(state, change) {
  Object.assign(state, change);
  redraw();
}

/** Whether the focus is in a box for text. */
export function isTyping() {
  return !!document.activeElement?.matches("textarea, input:not([type])");
}

/** Scrolls to an element and focuses it, once the page is redrawn. @param {string} selector */
export function reveal(selector, block = /** @type {ScrollLogicalPosition} */ ("center")) {
  queueMicrotask(() => {
    const found = document.querySelector(selector);
    if (!(found instanceof HTMLElement)) return;
    for (let at = found.parentElement; at; at = at.parentElement) {
      if (at instanceof HTMLDetailsElement) at.open = true;
    }
    found.scrollIntoView({ block });
    found.focus({ preventScroll: true });
  });
}

/** @param {Element} parent @param {Array<Part | string>} children */
function patchChildren(parent, children) {
  const nodes = [...parent.childNodes];
  children.forEach((child, at) => {
    const old = nodes[at];
    const node = fits(old, child) ? old : create(parent, child);
    if (node !== old) old ? old.replaceWith(node) : parent.append(node);
    if (typeof child !== "string") patch(/** @type {Element} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
  });
  for (const extra of nodes.slice(children.length)) extra.remove();
}

/** @param {Node | undefined} node @param {Part | string} child */
function fits(node, child) {
  if (typeof child === "string") return node instanceof Text;
  const old = node && drawn.get(node);
  return old?.tag === child.tag && old.props.key === child.props.key;
}

/** @param {Element} parent @param {Part | string} child */
function create(parent, child) {
  if (typeof child === "string") return document.createTextNode(child);
  const isSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/** @param {any} element @param {Part} part */
function patch(element, part) {
  if (drawn.get(element) === part) return;
  const old = drawn.get(element)?.props ?? {};
  const { html, after, value, checked } = part.props;
  drawn.set(element, part);
  for (const name in old) if (!(name in part.props)) setProp(element, name, undefined);
  for (const name in part.props)
    if (part.props[name] !== old[name]) setProp(element, name, part.props[name]);
  if (html === undefined) patchChildren(element, part.children);
  else if (html !== old.html) element.innerHTML = html;
  if (value !== undefined && element.value !== `${value}`) element.value = value;
  if (checked !== undefined) element.checked = checked;
  after?.(element);
}

/** @param {any} element @param {string} name @param {any} now */
function setProp(element, name, now) {
  if (NOT_ATTRIBUTES.has(name)) return;
  if (name.startsWith("on")) element[name] = now;
  else if (now == null || (now === false && !name.startsWith("aria-")))
    element.removeAttribute(name);
  else element.setAttribute(name, now === true && !name.startsWith("aria-") ? "" : now);
}
