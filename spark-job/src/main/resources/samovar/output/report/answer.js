// The words and tables: what was run, its answers, its time and its case.
function showAnswer() {
  const failed = result.status !== "ok";
  document.title = `${data.name} – Samovar`;
  $("name").textContent = data.name;
  $("outline").textContent = outline().join(" · ");
  $("failure").hidden = !failed;
  $("error").textContent = result.error;
  $("case").textContent = data.case;
  if (!data.steady) $("answer-heading").textContent = `Answer at t = ${measure(result.time, units.time)}`;
  $("figures").append(...figures());
  $("tables").append(...tables());
  $("answer").hidden = failed;
  $("time").append(timeTable());
}

function outline() {
  const parts = [`${data.cells.join(" × ")} cells`];
  if (data.steady) parts.push("steady");
  else if (result.steps > 0) parts.push(`${count(result.steps, "step")} to t = ${measure(result.time, units.time)}`);
  parts.push(result.iterations > 0 ? `${count(result.iterations, "iteration")} of ${data.solver}` : data.solver);
  if (result.chunks) {
    parts.push(`${count(result.chunks.reduce((a, b) => a * b), "chunk")} on ${result["device-name"]}`);
  }
  return parts;
}

function figures() {
  const figure = (label, value, note) => element("div", label, element("b", value), element("small", note));
  const place = ({ at }) => {
    const coordinates = at.map((x) => number(x * units.perLength, 5)).join(", ");
    return `at ${at.length > 1 ? `(${coordinates})` : coordinates} ${units.length}`.trim();
  };
  const { max, min, peak, effective } = result;
  const shown = [];
  if (max) {
    shown.push(figure(`Highest ${data.quantity}`, number(max.value), place(max)));
    shown.push(figure("Lowest", number(min.value), place(min)));
    shown.push(figure("Mean", number(result.mean), "by volume"));
  }
  if (peak && peak.value > max.value) {
    shown.push(figure("Peak", number(peak.value), `${place(peak)}, t = ${measure(peak.time, units.time)}`));
  }
  for (const [along, value] of Object.entries(effective?.conductivity ?? {})) {
    const note = effective.percolates[along] ? `tortuosity ${number(effective.tortuosity[along])}` : "no path";
    shown.push(figure(`Conductivity along ${along}`, number(value), note));
  }
  for (const [rank, { value, axis }] of Object.entries(effective?.principal ?? {})) {
    shown.push(figure(`Principal value ${rank}`, number(value), `along (${axis.map((part) => Number(part.toFixed(4))).join(", ")})`));
  }
  if (result.electric) shown.push(figure("Joule heat", number(result.electric.power), FLOW_UNIT));
  for (const conserved of ["energy", "mass"].filter((word) => `${word}-imbalance` in result)) {
    shown.push(figure(`${capitalised(conserved)} imbalance`, number(result[`${conserved}-imbalance`], 2), "relative"));
  }
  return shown;
}

function tables() {
  const peaked = result.regions.rows.some(([, region]) => region.peak > region.max);
  const statistics = ["mean", "max", ...(peaked ? ["peak"] : [])];
  const { voltage = {}, current } = result.electric ?? {};
  const terminals = { rows: Object.keys(voltage).map((name) => [name, [voltage[name], current[name]]]), leftOut: 0 };
  const totals = { rows: Object.entries(result.tealeaf ?? {}), leftOut: 0 };
  const tensor = { rows: (result.effective?.tensor ?? []).map((row, n) => ["xyz"[n], row]), leftOut: 0 };
  const studies = { rows: result.convergence, leftOut: 0 };
  const studyHeadings = ["Value", "coarse grid", "medium", "finest", "extrapolated", "order", "error of the finest", ""];
  const study = ({ values, extrapolated, order, error, note = "" }) => [
    ...[...values.slice(-3), extrapolated].map((value) => number(value)), number(order, 3), number(error, 2), note,
  ];
  return [
    [result.probes, ["Probe", data.quantity], (value) => [number(value)]],
    [result.regions, ["Region", ...statistics], (region) => statistics.map((key) => number(region[key]))],
    [result[IS_SPECIES ? "flow" : "heat-flow"], ["Boundary", `${FLOW} in (${FLOW_UNIT})`], (watts) => [number(watts)]],
    [result.materials, ["Material", "volume fraction"], (material) => [number(material.fraction, 4)]],
    [tensor, ["Tensor", ...tensor.rows.map(([axis]) => axis)], (row) => row.map((value) => number(value))],
    [studies, studyHeadings, study],
    [terminals, ["Terminal", "volts", "amperes in"], (values) => values.map((value) => number(value))],
    [totals, ["Total", "value"], (value) => [number(value, 10)]],
  ]
    .filter(([group]) => group.rows.length > 0)
    .map(([group, headings, cells]) => {
      const made = table(headings, group.rows.map(([name, value]) => [name, ...cells(value)]));
      if (group.leftOut > 0) {
        const rest = element("td", `and ${group.leftOut} more in result.json`);
        rest.colSpan = headings.length;
        made.append(element("tr", rest));
      }
      return made;
    });
}

function timeTable() {
  const { total, setup = total, solve = 0 } = result.seconds;
  const phases = [
    ["Starting Spark and loading the cells", setup],
    ["Solving", solve],
    ["Writing results and stopping", Math.max(0, total - setup - solve)],
  ];
  const rows = phases.map(([name, seconds]) => {
    const share = element("div", element("div"));
    share.className = "share";
    share.firstChild.style.width = `${(100 * seconds) / total}%`;
    return [name, seconds.toFixed(2), share];
  });
  return table(["Phase", "seconds", ""], [...rows, ["In all", total.toFixed(2), ""]]);
}
