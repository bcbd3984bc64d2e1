// A sweep's page. Each key and each measure is a column of text, with a cell for every case.
const MOST_LISTED = 200;
/** An answer that moves by less than this share of itself shows only the solver's tolerance. */
const NOISE = 1e-9;
const everyCase = data.cases.map((name, n) => n);
const solved = everyCase.filter((n) => data.errors[n] === "");
const distinct = (values) => [...new Set(values)];
const varies = (column, cases) => distinct(cases.map((n) => column.values[n])).length > 1;
const numeric = (text) => (text === "true" || text === "false" ? Number(text === "true") : text === "" ? NaN : Number(text));
const worded = (value) => (value === "" ? "(as in the case)" : value);
const settingsOf = (keys, n) => keys.map((key) => `${key.name} = ${worded(key.values[n])}`).join(", ");
const combinations = (keys, cases) => distinct(cases.map((n) => settingsOf(keys, n)));

/** A peak that has not passed, as in a steady case, only repeats a maximum. */
const isIdlePeak = (measure, n, all) =>
  measure.name.includes("peak") && all.slice(0, n).some((other) => String(other.values) === String(measure.values));

function showSweep() {
  data.measures = data.measures.filter((...each) => !isIdlePeak(...each));
  document.title = `${data.name} – Samovar`;
  $("name").textContent = data.name;
  $("outline").textContent = `A sweep of ${count(everyCase.length, "case")} over ${data.keys.map((key) => key.name).join(", ")}`;
  showFailures(everyCase.filter((n) => data.errors[n] !== ""));
  showCases();
  if (data.percentiles.length > 1) showSpread();
  const keys = data.keys.filter((key) => varies(key, solved));
  const isTag = (key) => /^tags\./i.test(key.name);
  const choices = [...keys.filter((key) => !isTag(key)), ...keys.filter(isTag)];
  $("against").append(...choices.map((key) => element("option", key.name)));
  $("against").onchange = () => {
    const key = choices[$("against").selectedIndex];
    showAgainst(key, keys.filter((other) => other !== key && !isTag(other) && !other.isDrawn));
  };
  if (choices.length > 0) $("against").onchange();
}

function showFailures(failed) {
  const lines = failed.slice(0, 10).map((n) => `${settingsOf(data.keys, n)}: ${data.errors[n]}`);
  $("failure").hidden = failed.length === 0;
  $("failure").querySelector("h2").textContent = `${count(failed.length, "case")} failed`;
  $("error").textContent = lines.join("\n") + (failed.length > lines.length ? "\nThe rest are in sweep.csv." : "");
}

function showCases() {
  const measures = data.measures.filter((measure) => varies(measure, solved));
  const folder = (n) => {
    if (data.errors[n] !== "") return `${data.cases[n]} (failed)`;
    return Object.assign(element("a", data.cases[n]), { href: `${data.cases[n]}/report.html` });
  };
  const rows = everyCase.slice(0, MOST_LISTED).map((n) => [
    folder(n), ...data.keys.map((key) => key.values[n]), ...measures.map((measure) => number(numeric(measure.values[n]))),
  ]);
  $("cases").append(table(["case", ...[...data.keys, ...measures].map((column) => column.name)], rows));
  if (everyCase.length > MOST_LISTED) $("cases").append(element("small", `The first ${MOST_LISTED}.`));
}

/** Of a random sweep: the percentiles of each answer that varies, and the share of the samples below each of its values. */
function showSpread() {
  const [header, ...all] = data.percentiles;
  const held = data.keys.filter((key) => !key.isDrawn);
  const isSpread = (values) => Math.max(...values) - Math.min(...values) > NOISE * Math.max(...values.map(Math.abs));
  const measures = data.measures.filter((measure) => isSpread(measure.values.map(numeric).filter(Number.isFinite)));
  const rows = all.filter((row) => measures.some((measure) => measure.name === row[held.length]));
  const cells = (row) => row.map((cell, n) => (n > held.length ? number(Number(cell), 5) : cell));
  const headings = header.map((name, n) => (n > held.length ? name.replace(/^p(\d+)$/, "$1%") : name));
  $("spread").hidden = false;
  $("percentiles").append(table(headings, rows.slice(0, MOST_LISTED).map(cells)));
  const bias = solved.length < everyCase.length ? "Failed cases are left out, which may bias these. " : "";
  $("spread-note").textContent = `${bias}Answers that do not vary are only in percentiles.csv.`;
  const groups = combinations(held, solved);
  const names = groups.slice(0, STROKES.length);
  const members = names.map((name) => solved.filter((n) => settingsOf(held, n) === name));
  for (const measure of measures) {
    const sorted = members.map((cases) => cases.map((n) => numeric(measure.values[n])).filter(Number.isFinite).sort((a, b) => a - b));
    const xs = distinct(sorted.flat()).sort((a, b) => a - b);
    const curves = sorted.map((values) => {
      const below = new Map(values.map((value, rank) => [value, (100 * (rank + 0.5)) / values.length]));
      return xs.map((x) => below.get(x));
    });
    const series = { columns: [xs, ...curves], names: names.map((name) => name || "percentile"), leftOut: groups.length - names.length };
    const labels = { title: measure.name, x: measure.name, y: "samples below (%)", rest: "percentiles.csv" };
    chart("spread", series, { ...labels, fromZero: true, curve: { spanGaps: true } });
  }
}

/** Lets each of the other keys be held at one value. To begin with, so many are held that the curves can be told apart. */
function showAgainst(key, others) {
  const isScale = solved.every((n) => Number.isFinite(Number(key.values[n])));
  const placed = solved.filter((n) => !isScale || key.values[n] !== "");
  const omitted = count(solved.length - placed.length, "case");
  $("omitted").textContent = placed.length < solved.length ? `Not drawn, as their ${key.name} is empty: ${omitted}.` : "";
  const holds = others.map((other) => {
    const values = distinct(placed.map((n) => other.values[n]));
    const select = element("select", ...["all", ...values.map(worded)].map((text) => element("option", text)));
    return { other, select, admits: (n) => select.selectedIndex === 0 || other.values[n] === values[select.selectedIndex - 1] };
  });
  const chosen = () => placed.filter((n) => holds.every((hold) => hold.admits(n)));
  const free = () => holds.filter((hold) => hold.select.selectedIndex === 0).map((hold) => hold.other);
  for (const { select } of holds) {
    const curves = combinations(free(), chosen()).length;
    const most = free().length > 1 ? STROKES.length / 2 : STROKES.length;
    if (curves > most && curves <= chosen().length / 2) select.selectedIndex = 1;
    select.onchange = () => showPlots(key, free(), chosen());
  }
  $("held").replaceChildren(...holds.map(({ other, select }) => element("label", `${other.name} `, select)));
  showPlots(key, free(), chosen());
}

/** Where a key's values lie on the x axis: words in turn, and numbers to scale, by their logarithms if they span decades. */
function placing(key, cases) {
  const values = distinct(cases.map((n) => key.values[n]));
  const scale = { range: (plot, low, high) => padded(low, high) };
  if (!values.every((value) => value !== "" && Number.isFinite(Number(value)))) {
    const read = (at) => worded(values[at]) ?? "";
    const axis = { incrs: [1, 2, 5, 10, 20, 50, 100, 1000], values: (plot, ticks) => ticks.map((at) => read(at).slice(-16)) };
    return { at: (value) => values.indexOf(value), scale, axis, read };
  }
  const sizes = values.map(Number);
  if (!(Math.min(...sizes) > 0 && Math.max(...sizes) > 99 * Math.min(...sizes))) return { at: Number, scale };
  const read = (at) => (at === null ? "–" : number(10 ** at));
  return { at: Math.log10, scale, axis: { incrs: [1, 2, 5, 10], values: (plot, ticks) => ticks.map(read) }, read };
}

/** A curve for each combination of the other keys. If those are too many to tell apart, or lone points, a cloud. */
function showPlots(key, others, cases) {
  const across = placing(key, cases);
  const place = (n) => across.at(key.values[n]);
  const names = combinations(others, cases);
  const isCloud = names.length > STROKES.length || names.length === cases.length || data.keys.some((one) => one.isDrawn);
  const inOrder = [...cases].sort((a, b) => place(a) - place(b));
  const xs = isCloud ? inOrder.map(place) : distinct(inOrder.map(place));
  const curves = (measure) => {
    const value = (n) => numeric(measure.values[n]);
    if (isCloud) return [inOrder.map(value)];
    return names.map((name) => {
      const at = new Map(cases.filter((n) => settingsOf(others, n) === name).map((n) => [place(n), value(n)]));
      return xs.map((x) => at.get(x));
    });
  };
  const curve = isCloud ? { paths: () => null, points: { show: true, size: 6, fill: STROKES[0] } } : { spanGaps: true };
  $("plots").hidden = false;
  $("plots").querySelector(".charts").replaceChildren();
  for (const measure of data.measures.filter((one) => varies(one, solved))) {
    const series = { columns: [xs, ...curves(measure)], names: isCloud || others.length === 0 ? [measure.name] : names };
    chart("plots", series, { title: measure.name, x: key.name, y: "", across, curve });
  }
  const steady = data.measures.filter((one) => !varies(one, solved) && one.values[solved[0]] !== "");
  const told = steady.map((one) => `${one.name} ${number(numeric(one.values[solved[0]]))}`);
  $("steady").textContent = told.length > 0 ? `The same in every case: ${told.join(", ")}.` : "";
}
