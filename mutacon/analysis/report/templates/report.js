"use strict";

const PAGE_ROWS = 10;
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

function matches(pair, filter) {
  const wrong = pair.wrong ?? [false];
  const mistakes = { "": true, any: wrong.some(Boolean), all: wrong.every(Boolean) };
  const inRange = (pair.score ?? NaN) >= (filter.lowest || 0) && pair.score <= (filter.highest || 1);
  return ["strategy", "status", "reason"].every((key) => !filter[key] || pair[key] === filter[key])
    && (inRange || !(filter.lowest || filter.highest))
    && (mistakes[filter.wrong] ?? wrong[filter.wrong])
    && filter.words.every((word) => pair.searchable.includes(word));
}

function setUpTable(form) {
  let found = [];
  let first = 0;
  function showFrom(start) {
    first = start;
    const page = found.slice(first, first + PAGE_ROWS);
    byId("pair-rows").replaceChildren(...page.map(pairRow));
    byId("matches").textContent = page.length
      ? `${count(first + 1)}–${count(first + page.length)} of ${count(found.length)} pairs`
      : "No pair matches.";
    byId("previous").disabled = first === 0;
    byId("next").disabled = first + PAGE_ROWS >= found.length;
  }
  function applyFilters() {
    const filter = Object.fromEntries(new FormData(form));
    filter.words = filter.search.toLowerCase().split(/\s+/);
    found = data.pairs.filter((pair) => matches(pair, filter));
    showFrom(0);
  }

  for (const pair of data.pairs) {
    pair.searchable = `${pair.text.join("")}\n${pair.mutant.join("")}`.toLowerCase();
  }
  for (const key of ["strategy", "status", "reason"]) {
    const values = [...new Set(data.pairs.map((pair) => pair[key]))].filter(Boolean).sort();
    form.elements[key].append(...values.map((value) => new Option(value, value)));
  }
  form.elements.wrong.append(...data.models.map((name, model) => new Option(name, model)));
  form.addEventListener("input", applyFilters);
  form.addEventListener("submit", (event) => event.preventDefault());
  byId("previous").addEventListener("click", () => showFrom(first - PAGE_ROWS));
  byId("next").addEventListener("click", () => showFrom(first + PAGE_ROWS));
  applyFilters();
}

setUpTable(byId("filters"));
if (byId("threshold")) setUpSlider(byId("threshold"));
