// The reader's language and theme. This runs before the page is drawn.

const root = document.documentElement;

/** @type {Record<string, string[]>} */
const CHOICES = {
  language: ["typescript", "rust", "python", "go", "csharp"],
  theme: ["light", "dark"],
};

/**
 * A browser may refuse storage, and the site works without it.
 * @param {(storage: Storage) => string | null | void} use
 */
function withStorage(use) {
  try {
    return use(localStorage) ?? null;
  } catch {
    return null;
  }
}

/**
 * @param {string} setting
 * @param {string | null} value
 */
function choose(setting, value) {
  if (value !== null && CHOICES[setting].includes(value)) {
    root.dataset[setting] = value;
    withStorage((storage) => storage.setItem(`pentaform-${setting}`, value));
  }
}

function restoreSettings() {
  for (const setting of Object.keys(CHOICES)) {
    choose(
      setting,
      withStorage((storage) => storage.getItem(`pentaform-${setting}`)),
    );
  }
}

function showLanguage() {
  for (const radio of document.querySelectorAll(".languages input")) {
    if (radio instanceof HTMLInputElement) radio.checked = radio.value === root.dataset.language;
  }
}

/**
 * Firefox gives each local file its own storage, so links between files carry the settings.
 * @param {MouseEvent} event
 */
function carrySettings(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (link?.protocol !== "file:" || link.pathname === location.pathname) return;
  const chosen = Object.keys(CHOICES).map((setting) => [setting, root.dataset[setting] ?? ""]);
  link.search = new URLSearchParams(chosen.filter(([, value]) => value)).toString();
}

/**
 * Keeps what the reader is looking at in place while the text around it changes length.
 * @param {() => void} change
 */
function keepingPlace(change) {
  const main = document.querySelector("main")?.getBoundingClientRect();
  const seen = document.elementFromPoint((main?.left ?? 0) + 40, innerHeight / 4);
  const mark = seen?.closest(".row, .example, article, section");
  const before = mark?.getBoundingClientRect().top ?? 0;
  change();
  scrollBy(0, (mark?.getBoundingClientRect().top ?? 0) - before);
}

root.dataset.language = CHOICES.language[0];
restoreSettings();
if (location.search) {
  const asked = new URLSearchParams(location.search);
  for (const setting of Object.keys(CHOICES)) choose(setting, asked.get(setting));
  // Or coming back to this page would undo a later choice.
  history.replaceState(null, "", location.pathname + location.hash);
}

addEventListener("click", carrySettings);
addEventListener("auxclick", carrySettings);
addEventListener("pageshow", (event) => {
  if (event.persisted) restoreSettings();
  showLanguage();
});
addEventListener("DOMContentLoaded", () => {
  showLanguage();
  document.querySelector(".languages")?.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) keepingPlace(() => choose("language", target.value));
  });
  document.querySelector(".theme")?.addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    choose("theme", (root.dataset.theme ?? system) === "dark" ? "light" : "dark");
  });
});
