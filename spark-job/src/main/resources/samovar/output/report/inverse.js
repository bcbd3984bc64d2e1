// The ranking of a case's variables, and its fit to measurements.
function showSensitivities() {
  for (const ranking of result.sensitivity) {
    const most = Math.abs(ranking[0].scaled) || 1;
    const rows = ranking.map(({ to, value, scaled }) => {
      const share = element("div", element("div"));
      share.className = "share";
      share.firstChild.style.width = `${(100 * Math.abs(scaled)) / most}%`;
      return [to, number(value), number(scaled / 100, 3), share];
    });
    $("sensitivity").hidden = false;
    $("sensitivity").append(table([`${ranking[0].of} by`, "derivative", "change for 1% more", ""], rows));
  }
}

async function showSensitivityMap() {
  if (!data.sensitivityMap) return;
  const { frame, isFall } = data.sensitivityMap;
  const change = isFall ? "fall" : "rise";
  $("map-caption").textContent =
    `How far ${result.sensitivity[0][0].of} would ${change} for more conductivity at each place. ` +
    `1% more in a volume makes it ${change} by 0.01 times the integral of this field over that volume.`;
  $("map").hidden = false;
  display(exhibit("map-", change), frame, await unpack(frame), holding(frame.low, frame.high));
}

function showFit() {
  if (!result.misfit) return;
  const names = Object.keys(result.fit);
  const rows = Object.entries(result.fit).map(([name, { value, error, correlation, note = "" }]) => [
    name, number(value), number(error, 2), ...names.map((other) => (other === name ? "1" : number(correlation[other], 3))), note,
  ]);
  const { rms, points, curves } = result.misfit;
  $("fit").hidden = false;
  $("estimates").append(
    table(["Variable", "value", "standard error", ...names.map((name) => `correlation with ${name}`), ""], rows),
    element("p", `The fit misses ${count(points, "measurement")} by ${number(rms, 3)}, as a root mean square.`),
  );
  if (data.steady) {
    const pairs = Object.entries(curves).map(([name, { measured, fitted }]) => [
      name, number(measured.reduce((a, b) => a + b) / measured.length), number(fitted[0]),
    ]);
    $("estimates").append(table(["Result", "measured", "fitted"], pairs));
    return;
  }
  for (const [title, { time, measured, fitted }] of Object.entries(curves)) {
    const dots = { paths: () => null, points: { show: true, size: 4, fill: STROKES[0] } };
    const series = { names: ["measured", "fitted"], columns: [time, measured, fitted], styles: [dots, { points: { show: false } }] };
    chart("fit", series, { title, x: labelled("time", units.time), y: units.quantity });
  }
}
