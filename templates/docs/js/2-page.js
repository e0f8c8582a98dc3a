// What a script adds to a page: copying code, opening nested types in place, and the outline.

/** A page with no more inputs than this, as a Kubernetes object has, opens its last one at once. */
const FEW_INPUTS = 3;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** @param {ParentNode} parent */
function addCopyButtons(parent) {
  for (const block of parent.querySelectorAll(".code")) {
    block.querySelector(".copy")?.remove();
    const button = element("button", { type: "button", className: "copy", ariaLive: "polite" }, "Copy");
    button.addEventListener("click", async () => {
      const code = block.querySelector("pre");
      if (!code) return;
      try {
        // biome-ignore lint/performance/useDomNodeTextContent: textContent has the hidden languages too
        await navigator.clipboard.writeText(`${code.innerText}\n`);
        button.textContent = "Copied";
      } catch {
        getSelection()?.selectAllChildren(code);
        button.textContent = "Selected";
      }
      setTimeout(() => button.replaceChildren("Copy"), 1500);
    });
    block.append(button);
  }
}

/**
 * The rows are copied from the type's definition when they are asked for, so a page holds each type
 * once, and a recursive one opens as deep as the reader likes.
 * @param {Element} row
 */
function addNested(row) {
  const target = row.querySelector('.head .ty a[href^="#type-"]')?.getAttribute("href");
  const definition = target ? document.getElementById(target.slice(1)) : null;
  const rows = definition?.querySelector(":scope > .rows");
  if (!definition || !rows) return;
  const count = rows.childElementCount;
  const isObject = definition.querySelector("h3 small")?.textContent === "object";
  const [one, many] = isObject ? ["property", "properties"] : ["choice", "choices"];
  const summary = element("summary", {}, `${count} ${count === 1 ? one : many}`);
  const details = element("details", { className: "nested" }, summary);
  const fill = () => {
    const copy = element("div", { className: "rows" }, ...rows.cloneNode(true).childNodes);
    for (const nested of copy.querySelectorAll(".nested")) nested.remove();
    for (const inner of copy.children) {
      inner.removeAttribute("id");
      addNested(inner);
    }
    addCopyButtons(copy);
    details.append(copy);
  };
  details.addEventListener("toggle", fill, { once: true });
  // A Kubernetes resource's real properties are all one level down.
  details.open = row.id === "input-spec" || row.id === "output-status";
  row.append(details);
}

/** @param {Element} figure */
function addUnfoldButton(figure) {
  const folds = [...figure.querySelectorAll("details")];
  if (folds.length === 0) return;
  const button = element("button", { type: "button" });
  const isUnfolded = () => folds.every((fold) => fold.open);
  const label = () => button.replaceChildren(isUnfolded() ? "Collapse all" : "Expand all");
  button.addEventListener("click", () => {
    const open = !isUnfolded();
    for (const fold of folds) fold.open = open;
  });
  figure.addEventListener("toggle", label, true);
  label();
  figure.querySelector("figcaption")?.append(button);
}

/**
 * Lists a section's properties or types under its entry in the outline.
 * @param {Element} section
 * @param {Element} entry
 * @returns {[Element, Element][]} Each with its own entry.
 */
function addParts(section, entry) {
  const parts = [...section.querySelectorAll(":scope > :is(article, .example), :scope > .rows > .row")];
  /** @type {Map<Element | null | undefined, number>} */
  const depths = new Map();
  const entries = parts.map((part) => {
    // Nested types' names start alike, so each goes by the property that holds it, under its owner.
    const use = part.querySelector(':scope > dl a[href^="#"]');
    const owner = document.getElementById(use?.getAttribute("href")?.slice(1) ?? "")?.closest("article");
    depths.set(part, (depths.get(owner) ?? -1) + 1);
    const name = use ?? part.querySelector("h3 > a, h3:not(:has(a)), .name");
    const link = element("a", { href: `#${part.id}` }, ...(name?.cloneNode(true).childNodes ?? []));
    link.style.setProperty("--depth", String(depths.get(part)));
    return element("li", {}, link);
  });
  if (parts.length > 1) entry.append(element("ul", { className: "parts" }, ...entries));
  return parts.map((part, position) => [part, entries[position]]);
}

function followScrolling() {
  const entries = document.querySelectorAll(".outline > ul > li");
  const sections = [...document.querySelectorAll("main > section")];
  /** @type {[Element, Element][][]} */
  const parts = [];
  /** @param {Element} it */
  const isReached = (it) => it.getBoundingClientRect().top < 140;
  const update = () => {
    for (const marked of document.querySelectorAll(".outline .current")) marked.classList.remove("current");
    const position = sections.findLastIndex(isReached);
    if (position < 0) return;
    parts[position] ??= addParts(sections[position], entries[position]);
    entries[position].classList.add("current");
    const entry = parts[position].findLast(([part]) => isReached(part))?.[1];
    const list = entry?.parentElement;
    if (!entry || !list) return;
    entry.classList.add("current");
    // Under the pointer, the list stays where the reader has it.
    if (list.matches(":hover")) return;
    list.scrollTop +=
      entry.getBoundingClientRect().top - list.getBoundingClientRect().top - list.clientHeight / 2;
  };
  addEventListener("scroll", update, { passive: true });
}

function openTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
}

addEventListener("hashchange", openTarget);
addEventListener("DOMContentLoaded", () => {
  addCopyButtons(document);
  document.querySelectorAll(".row").forEach(addNested);
  document.querySelectorAll(".shape figure").forEach(addUnfoldButton);
  const inputs = [...document.querySelectorAll("#inputs > .rows > .row")];
  if (inputs.length <= FEW_INPUTS && !location.hash) {
    inputs.at(-1)?.querySelector(".nested")?.setAttribute("open", "");
  }
  openTarget();
  followScrolling();
});
