"use strict";

const MARKS = { evidence: "mark", added: "ins", removed: "del" };
const byId = (id) => document.getElementById(id);
const count = (number) => number.toLocaleString("en-US");
const data = JSON.parse(byId("data").textContent);

// Strings given to append() become text nodes, so no sentence is ever parsed as HTML.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function setUpSlider(slider) {
  const total = (step) => data.kept.reduce((sum, kept) => sum + kept[step], 0);
  function show() {
    const step = slider.valueAsNumber;
    const share = Math.round((100 * total(step)) / total(0));
    byId("kept").value =
      `${data.thresholds[step]} keeps ${count(total(step))} of ${count(total(0))} pairs (${share}%)`;
    document.querySelectorAll(".kept > div").forEach((row, position) => {
      const kept = data.kept[position];
      row.querySelector("i").style.width = `${(100 * kept[step]) / kept[0]}%`;
      row.querySelector("output").value = `${count(kept[step])} of ${count(kept[0])}`;
    });
  }
  slider.addEventListener("input", show);
  show();
}

function sentence(pieces, mark) {
  const marked = pieces.flatMap((piece, index) => {
    const [, before, edited, after] = piece.match(/^(\s*)(.*?)(\s*)$/s);
    return index % 2 && edited ? [before, element(mark, "", edited), after] : [piece];
  });
  return element("p", "", ...marked);
}

function pairRow(pair) {
  const answers = (pair.answers ?? []).map((answer, model) =>
    element("span", pair.wrong?.[model] ? "tag wrong" : "tag", `${data.models[model]}: ${answer}`));
  const remarks = [pair.label, pair.reason, pair.detail].filter(Boolean);
  return element("tr", "",
    element("td", "", sentence(pair.text, "del"), sentence(pair.mutant, "ins"), ...answers),
    element("td", "", pair.strategy),
    element("td", "", element("span", `tag ${pair.status}`, pair.status),
      ...remarks.map((remark) => element("small", "", remark))),
    element("td", "number", pair.score?.toFixed(3) ?? "–"));
}

function wentWrong(wrong, choice) {
  const mistakes = { "": true, any: wrong.some(Boolean), all: wrong.every(Boolean) };
  return mistakes[choice] ?? wrong[choice];
}

function pairMatches(pair, filter) {
  const inRange = (pair.score ?? NaN) >= (filter.lowest || 0) && pair.score <= (filter.highest || 1);
  return ["strategy", "status", "reason"].every((key) => !filter[key] || pair[key] === filter[key])
    && (inRange || !(filter.lowest || filter.highest))
    && wentWrong(pair.wrong ?? [false], filter.wrong);
}

// The passage, the claim, or both, as far as a group or one of its rows holds them.
function sides(holder) {
  return Object.entries({ passage: "Passage", claim: "Claim" })
    .filter(([key]) => holder[key])
    .map(([key, name]) => element("p", "", element("span", "side", name),
      ...holder[key].map(([text, mark]) => (mark ? element(MARKS[mark], "", text) : text))));
}

function groupBlock(group) {
  const cards = group.rows.map((row) => element("article", "",
    element("p", "", element("span", `tag ${row.label}`, row.label), element("span", "hint", row.kind ?? "")),
    ...sides(row),
    element("p", "hint", row.why ?? ""),
    ...(row.answers ?? []).map(([answer, wrong], model) =>
      element("span", wrong ? "tag wrong" : "tag", `${data.models[model]}: ${answer}`))));
  const origin = [group.config, group.document].filter(Boolean).join(" · ");
  return element("div", "group",
    element("p", "hint", origin), ...sides(group), element("div", "cards", ...cards));
}

function groupMatches(group, filter) {
  const has = (holder) => (key) => !filter[key] || holder[key] === filter[key];
  return ["config", "document"].every(has(group)) && group.rows.some((row) =>
    ["kind", "label"].every(has(row))
    && wentWrong(row.answers?.map(([, wrong]) => wrong) ?? [false], filter.wrong));
}

function fillChoices(form, items, keys) {
  for (const key of keys) {
    const values = [...new Set(items.map((item) => item[key]))].filter(Boolean).sort();
    form.elements[key].append(...values.map((value) => new Option(value, value)));
  }
}

function setUpList({ form, list, items, noun, pageSize, textOf, matches, render }) {
  const [status, previous, next] = form.parentElement.querySelector(".pager").children;
  const texts = items.map((item) => textOf(item).toLowerCase());
  let found = [];
  let first = 0;
  function showFrom(start) {
    first = start;
    const page = found.slice(first, first + pageSize);
    list.replaceChildren(...page.map(render));
    status.textContent = page.length
      ? `${count(first + 1)}–${count(first + page.length)} of ${count(found.length)} ${noun}s`
      : `No ${noun} matches.`;
    previous.disabled = first === 0;
    next.disabled = first + pageSize >= found.length;
  }
  function applyFilters() {
    const filter = Object.fromEntries(new FormData(form));
    const words = filter.search.toLowerCase().split(/\s+/);
    found = items.filter((item, position) =>
      matches(item, filter) && words.every((word) => texts[position].includes(word)));
    showFrom(0);
  }

  form.elements.wrong.append(...data.models.map((name, model) => new Option(name, model)));
  form.addEventListener("input", applyFilters);
  form.addEventListener("submit", (event) => event.preventDefault());
  previous.addEventListener("click", () => showFrom(first - pageSize));
  next.addEventListener("click", () => showFrom(first + pageSize));
  applyFilters();
}

function setUpPairs(form) {
  fillChoices(form, data.pairs, ["strategy", "status", "reason"]);
  setUpList({
    form, list: byId("pair-rows"), items: data.pairs, noun: "pair", pageSize: 10,
    textOf: (pair) => `${pair.text.join("")}\n${pair.mutant.join("")}`,
    matches: pairMatches, render: pairRow,
  });
}

function setUpGroups(form) {
  const plain = (pieces) => (pieces ?? []).map(([text, mark]) => (mark === "removed" ? "" : text)).join("");
  fillChoices(form, data.groups, ["config", "document"]);
  fillChoices(form, data.groups.flatMap((group) => group.rows), ["kind", "label"]);
  setUpList({
    form, list: byId("group-list"), items: data.groups, noun: "group", pageSize: 5,
    textOf: (group) => [group, ...group.rows].map((it) => `${plain(it.passage)}\n${plain(it.claim)}`).join("\n"),
    matches: groupMatches, render: groupBlock,
  });
}

if (byId("filters")) setUpPairs(byId("filters"));
if (byId("group-filters")) setUpGroups(byId("group-filters"));
if (byId("threshold")) setUpSlider(byId("threshold"));
