// The search dialog. The index is loaded when it is first opened.

const RESULTS_SHOWN = 50;

/** @param {Name} name */
function spelled(name) {
  return name.spellings[root.dataset.language ?? ""];
}

/**
 * A name, with the part that was asked for marked.
 * @param {string} name
 * @param {string} query
 */
function marked(name, query) {
  const texts = [
    query,
    query
      .trim()
      .split(/[\s./:]+/)
      .at(-1) ?? "",
  ]
    .map(folded)
    .filter(Boolean);
  for (const text of texts) {
    const match = new RegExp([...text].join("[_-]?"), "i").exec(name);
    if (!match) continue;
    return [
      name.slice(0, match.index),
      element("mark", {}, match[0]),
      name.slice(match.index + match[0].length),
    ];
  }
  return [name];
}

/**
 * @param {Entry} entry
 * @param {string} query
 */
function resultLink({ name, page, prefix, type }, query) {
  const path = page.name.slug;
  let [anchor, kind, place] = ["", page.kind.toLowerCase(), [page.module, page.summary]];
  if (prefix !== undefined) {
    const isType = prefix.startsWith("type-") && !type;
    anchor = isType ? `#${prefix}` : `#${prefix}-${name.slug}`;
    kind = isType ? "type" : type ? "property" : prefix.split("-")[0];
    place = [page.module, spelled(page.name), type ? spelled(type) : ""];
  }
  const href = path === root.dataset.page && anchor ? anchor : `${root.dataset.root}${path}${anchor}`;
  return element(
    "a",
    { href, role: "option", tabIndex: -1 },
    element("code", {}, ...marked(spelled(name), query)),
    element("small", {}, kind),
    element("small", { className: "place" }, place.filter(Boolean).join(anchor ? " › " : " · ")),
  );
}

/** @returns {Promise<Entry[]>} */
function loadEntries() {
  return new Promise((resolve, reject) => {
    const onload = () => {
      const packageName = document.querySelector(".brand b")?.textContent ?? "";
      resolve(readIndex(Reflect.get(window, "searchIndex"), packageName));
    };
    document.head.append(
      element("script", { src: `${root.dataset.root}search-index.js`, onload, onerror: reject }),
    );
  });
}

/** Adds the dialog to the page, and gives the function that opens it. */
function makePalette() {
  const placeholder = "A resource or property, in any language's spelling";
  const input = element("input", {
    placeholder,
    role: "combobox",
    ariaLabel: "Search",
    ariaExpanded: "true",
    spellcheck: false,
    autocapitalize: "none",
  });
  input.setAttribute("aria-controls", "search-results");
  const results = element("div", {
    id: "search-results",
    className: "results",
    role: "listbox",
    tabIndex: -1,
  });
  const status = element("span", { role: "status" }, "Loading…");
  const keys = element("span", { className: "keys" }, "↑ ↓ to choose, Enter to open, Esc to close");
  const dialog = element(
    "dialog",
    { className: "palette", ariaLabel: "Search" },
    input,
    results,
    element("footer", {}, status, keys),
  );
  /** @type {Entry[] | undefined} */
  let entries;
  let selected = 0;

  /** @param {number} position */
  const select = (position) => {
    const options = results.children;
    options[selected]?.removeAttribute("aria-selected");
    selected = options.length ? (position + options.length) % options.length : 0;
    options[selected]?.setAttribute("aria-selected", "true");
    options[selected]?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", options[selected]?.id ?? "");
  };

  const search = () => {
    if (!entries) return;
    let { found, total } = findEntries(entries, input.value, RESULTS_SHOWN);
    status.textContent = `${total.toLocaleString("en")} ${total === 1 ? "result" : "results"}`;
    if (!input.value.trim()) {
      const here = entries.find((it) => it.name.slug === root.dataset.page)?.page.module;
      found = entries.filter((it) => !it.prefix && it.page.module === here).slice(0, RESULTS_SHOWN);
      status.textContent = "Nearby pages";
    }
    const links = found.map((entry, at) =>
      Object.assign(resultLink(entry, input.value), { id: `result-${at}` }),
    );
    results.replaceChildren(...links);
    select(0);
  };

  input.addEventListener("input", search);
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "ArrowDown") select(selected + 1);
    else if (event.key === "ArrowUp") select(selected - 1);
    else if (event.key === "Enter") results.querySelectorAll("a")[selected]?.click();
    else return;
    event.preventDefault();
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || (target instanceof Element && target.closest("a"))) dialog.close();
  });
  document.body.append(dialog);
  loadEntries().then(
    (loaded) => {
      entries = loaded;
      search();
    },
    () => status.replaceChildren("search-index.js is missing from the site's folder."),
  );
  return () => {
    if (!dialog.open) dialog.showModal();
    input.select();
    search();
  };
}

addEventListener("DOMContentLoaded", () => {
  /** @type {(() => void) | undefined} */
  let openPalette;
  const open = () => {
    openPalette ??= makePalette();
    openPalette();
  };
  document.querySelector(".find")?.addEventListener("click", open);
  addEventListener("keydown", (event) => {
    const isChord = event.ctrlKey || event.metaKey;
    if (isChord ? event.key === "k" : event.key === "/" && !document.querySelector(".palette[open]")) {
      event.preventDefault();
      open();
    }
  });
});
