// Finds pages and properties in the search index, by any language's spelling.

/**
 * As `codegen/src/docs/search.rs` writes it. A number is a position in `names`.
 * @typedef {[prefix: string, type: number | null, properties: number[]]} IndexedGroup
 * @typedef {[name: number, kind: string, module: string, summary: string, groups: IndexedGroup[]]} IndexedPage
 * @typedef {{ names: string[][], pages: IndexedPage[] }} SearchIndex
 */

/**
 * @typedef {{ slug: string, spellings: Record<string, string>, key: string }} Name
 * @typedef {{ name: Name, kind: string, module: string, summary: string }} Page
 * @typedef {{ name: Name, page: Page, prefix?: string, type?: Name, context: string, rank: number }} Entry
 */

/** @type {Record<string, number>} */
const RANKS = { Module: 26, Function: 22, input: 8, output: 6 };
const RANK_OF_PAGE = 28;
const RANK_ON_THIS_PAGE = 14;

/**
 * Case and punctuation are all that most spellings differ in.
 * @param {string} text
 */
function folded(text) {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/**
 * @param {string[]} texts
 * @returns {Name}
 */
function readName(texts) {
  let last = "";
  const [slug, wire, rust, python, typescript, go, csharp] = texts.map((text) => {
    last = text || last;
    return last;
  });
  const keys = new Set([...new Set([wire, rust, python, typescript, go, csharp])].map(folded));
  return { slug, spellings: { rust, python, typescript, go, csharp }, key: `|${[...keys].join("|")}|` };
}

/**
 * @param {SearchIndex} index
 * @param {string} packageName
 */
// biome-ignore lint/correctness/noUnusedVariables: the palette, in the same script, calls it
function readIndex(index, packageName) {
  const names = index.names.map(readName);
  /** @type {Entry[]} */
  const entries = [];
  for (const [name, kind, module, summary, groups] of index.pages) {
    const page = { name: names[name], kind, module, summary };
    const place = `|${folded(packageName)}|pentaform|${folded(module)}|`;
    entries.push({ name: page.name, page, context: place, rank: RANKS[kind] ?? RANK_OF_PAGE });
    const bonus = page.name.slug === root.dataset.page ? RANK_ON_THIS_PAGE : 0;
    for (const [prefix, typeName, properties] of groups) {
      const type = typeName === null ? undefined : names[typeName];
      const context = place + page.name.key + (type?.key ?? "");
      const rank = (RANKS[prefix] ?? 0) + bonus;
      if (type) entries.push({ name: type, page, prefix, context: place, rank: bonus - 4 });
      for (const at of properties) entries.push({ name: names[at], page, prefix, type, context, rank });
    }
  }
  return entries;
}

/**
 * How well a name's key matches a word: wholly, at its start, inside, or 0.
 * @param {string} word
 * @returns {(key: string) => number}
 */
function matcher(word) {
  const [whole, start] = [`|${word}|`, `|${word}`];
  return (key) => {
    if (!key.includes(word)) return 0;
    if (key.includes(whole)) return 60;
    return key.includes(start) ? 36 : 24;
  };
}

/**
 * The best entries whose name has all of the query, or has its last word while the others say where.
 * @param {Entry[]} entries
 * @param {string} query
 * @param {number} limit
 */
// biome-ignore lint/correctness/noUnusedVariables: the palette, in the same script, calls it
function findEntries(entries, query, limit) {
  const words = query
    .split(/[\s./:]+/)
    .map(folded)
    .filter(Boolean);
  const last = words.pop();
  if (last === undefined) return { found: [], total: 0 };
  const [matchLast, matchAll] = [matcher(last), matcher(words.join("") + last)];
  /** @type {[number, Entry][]} */
  const scored = [];
  for (const entry of entries) {
    const { key } = entry.name;
    const partly = matchLast(key);
    if (!partly) continue;
    const wholly = matchAll(key);
    if (!wholly && !words.every((word) => key.includes(word) || entry.context.includes(word))) continue;
    const placed = words.filter((word) => entry.context.includes(`|${word}|`)).length;
    const length = key.indexOf("|", 1) / 8 + entry.context.length / 200;
    scored.push([Math.max(wholly, partly * 0.6) + placed * 8 + entry.rank - length, entry]);
  }
  scored.sort(([left], [right]) => right - left);
  return { found: scored.slice(0, limit).map(([, entry]) => entry), total: scored.length };
}
