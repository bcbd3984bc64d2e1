// The curves over time, and the solver's.
const STROKES = [
  "#bc3754", "#1f6fb2", "#e08a00", "#2a8c55", "#7b4fb0", "#0d9aa8",
  "#8a5a2b", "#d76bb0", "#5f6b7a", "#8f9a12", "#14306e", "#1f2933",
];

/** uPlot's gap is null. */
function gapped(values, isDrawn = Number.isFinite) {
  return Array.from(values, (value) => (isDrawn(value) ? value : null));
}

/** `across` and `curve` add to uPlot's options for the x axis and for each curve. */
function chart(section, series, { title, x, y, isLogarithmic, fromZero, rest, across = {}, curve = {} }) {
  if (!series || series.columns[0].length < 2) return;
  const [xs, ...curves] = series.columns;
  const ys = curves.map((all) => gapped(all, (value) => Number.isFinite(value) && (!isLogarithmic || value > 0)));
  if (ys.flat().every((value) => value === null)) return;
  const notes = [
    series.thinned ? "Thinned, with the extremes kept." : "",
    series.leftOut > 0 ? `${series.leftOut} more are in ${rest ?? "history.csv"}.` : "",
  ];
  const figure = element("figure", element("figcaption", title, element("small", notes.join(" ").trim())));
  $(section).hidden = false;
  $(section).querySelector(".charts").append(figure);

  // Logarithms are taken here, as uPlot's own scale spans only the middling powers of ten.
  const drawn = isLogarithmic ? ys.map((all) => all.map((value) => value && Math.log10(value))) : ys;
  const read = (value) => (value === null ? "–" : number(isLogarithmic ? 10 ** value : value));
  const whole = { incrs: axis().incrs.filter((step) => step >= 1) };
  const decades = { ...whole, values: (plot, ticks) => ticks.map(read) };
  const range = (plot, low, high) => {
    if (isLogarithmic) return [Math.ceil(low) - 1, Math.floor(high) + 1];
    return fromZero ? [0, 1.1 * high || 1] : padded(low, high);
  };
  const size = () => ({ width: figure.clientWidth, height: 250 });
  const plot = new uPlot(
    {
      ...size(),
      scales: { x: { time: false, ...across.scale }, y: { range } },
      axes: [
        axis(x, { size: 30, space: 64, ...(section === "solver" ? whole : {}), ...across.axis }),
        axis(y, { size: fitLabels, ...(isLogarithmic ? decades : {}), ...(y === "iterations" ? whole : {}) }),
      ],
      series: [
        { label: x, value: (plot, value) => (across.read ?? number)(value) },
        ...series.names.map((label, n) => ({
          label,
          stroke: STROKES[n],
          width: 1.75,
          points: { show: xs.length <= 40, size: 4, fill: STROKES[n] },
          value: (plot, value) => read(value),
          ...curve,
          ...series.styles?.[n],
        })),
      ],
    },
    [xs, ...drawn],
    figure,
  );
  addEventListener("resize", () => plot.setSize(size()));
}

function showCharts() {
  const { charts } = data;
  const x = labelled("time", units.time);
  const y = units.quantity;
  const decade = (power) => (power === null ? "–" : number(10 ** power));
  const overDecades = { read: decade, axis: { incrs: [1, 2, 5], values: (plot, ticks) => ticks.map(decade) } };
  const own = { title: "Each region's own thermal impedance", x, y: "Zth (K/W)", isLogarithmic: true };
  chart("over-time", charts.impedance, { ...own, across: overDecades, rest: "impedance.csv" });
  chart("over-time", charts.probes, { title: "Probes", x, y });
  chart("over-time", charts.extremes, { title: "Extremes and mean", x, y });
  chart("over-time", charts.regions, { title: "Each region's maximum", x, y });
  chart("over-time", charts.flows, { title: `${capitalised(FLOW)} into the domain`, x, y: labelled(FLOW, FLOW_UNIT) });
  chart("over-time", charts.controls, { title: "Controls", x, y: "value", curve: { paths: uPlot.paths.stepped({ align: -1 }) } });

  const residual = { y: "relative residual", isLogarithmic: true };
  const title = result.steps > 1 ? "Convergence of each solve in the first step" : "Convergence";
  chart("solver", charts.convergence, { title, x: "iteration", ...residual });
  const lengths = charts.dt?.columns[1] ?? [];
  const stepSizes = { isLogarithmic: Math.max(...lengths) > 30 * Math.min(...lengths), fromZero: true };
  chart("solver", charts.dt, { title: "Step size", x: "step", y: labelled("dt", units.time), ...stepSizes });
  chart("solver", charts.iterations, { title: "Iterations in each step", x: "step", y: "iterations", fromZero: true });
  chart("solver", charts.residuals, { title: "Residual at the end of each step", x: "step", ...residual });
}
