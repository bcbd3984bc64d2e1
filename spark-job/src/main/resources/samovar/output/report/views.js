// The two views of the voxels. Each has `draw(coarseness)`, `hitAt(x, y)` in pixels from its lower left, `drag`, `zoom` and `reset`.
const newHit = (flat) => ({ cell: [0, 0, 0], point: [0, 0, 0], pixel: [0, 0, 0], side: 0, at: 0, mark: 0, flat });
const MOST_ZOOM = 1e6;

/** How much each axis is drawn longer than it is: not at all, or to half of the longest if the user stretches them. */
function stretches(voxels, state, axes) {
  const longest = Math.max(...axes.map((a) => voxels.lengths[a]));
  return voxels.lengths.map((length) => (state.stretch ? Math.max(1, longest / length / 2) : 1));
}

/** One layer of voxels, seen square on. A grid of one axis is a bar. */
class SliceView {
  constructor(voxels, state, figure) {
    Object.assign(this, { voxels, state, hit: newHit(true), isBar: data.cells.length === 1 });
    [this.width, this.height] = [[960, 80], [960, 520], [440, 420]][data.cells.length - 1];
    this.reset();
    this.plot = new uPlot(
      {
        width: ROOM.left + this.width + ROOM.right,
        height: ROOM.top + this.height + ROOM.below,
        padding: [ROOM.top, ROOM.right, 0, this.isBar ? ROOM.left : 0],
        legend: { show: false },
        cursor: { show: false },
        scales: { x: { time: false, range: () => this.ends(0) }, y: { range: () => this.ends(1) } },
        axes: [axis("x", { size: ROOM.below - 20, space: 64 }), axis("y", { size: ROOM.left - 20, show: !this.isBar })],
        series: [{}, { paths: () => null, points: { show: false } }],
        hooks: { draw: [(plot) => paint(plot, this.width, this.height, (x, y) => (this.hitAt(x, y) ? this.colour : 0xffffff))] },
      },
      [[0, 1], [0, 1]],
      figure,
    );
    this.surface = this.plot.over;
  }

  reset() {
    this.middle = [...this.voxels.centre];
    this.magnified = 1;
    this.measure();
  }

  /** Sets the `plane`, which is the axes across and up, and the size of a pixel. */
  measure() {
    const { lengths } = this.voxels;
    const [u, v] = (this.plane = [[1, 2], [0, 2], [0, 1]][this.state.axis]);
    const by = stretches(this.voxels, this.state, [u, v]);
    const fitting = Math.max((by[u] * lengths[u]) / this.width, this.isBar ? 0 : (by[v] * lengths[v]) / this.height);
    this.hit.pixel = by.map((stretch) => (1.04 * fitting) / this.magnified / stretch);
    if (this.isBar) this.hit.pixel[v] = (1.2 * lengths[v]) / this.height;
  }

  position(n, at) {
    const a = this.plane[n];
    return this.middle[a] + (at - (n === 0 ? this.width : this.height) / 2) * this.hit.pixel[a];
  }

  ends = (n) => [this.position(n, 0), this.position(n, n === 0 ? this.width : this.height)];

  hitAt(x, y) {
    const { hit, voxels, state } = this;
    for (let n = 0; n < 2; n++) {
      const a = this.plane[n];
      hit.point[a] = this.position(n, (n === 0 ? x : y) + 0.5);
      hit.cell[a] = interval(voxels.edges[a], hit.point[a]);
    }
    const edges = voxels.edges[state.axis];
    hit.cell[state.axis] = state.layer;
    hit.point[state.axis] = (edges[state.layer] + edges[state.layer + 1]) / 2;
    hit.side = 2 * state.axis + 1;
    this.colour = voxels.see(hit);
    return this.colour === null ? null : hit;
  }

  drag(right, up) {
    this.plane.slice(0, this.isBar ? 1 : 2).forEach((a, n) => {
      const edges = this.voxels.edges[a];
      this.middle[a] = clamp(this.middle[a] - [right, up][n] * this.hit.pixel[a], edges[0], edges.at(-1));
    });
  }

  /** Keeps the point at these pixels in its place. */
  zoom(factor, x, y) {
    const before = this.magnified;
    this.magnified = clamp(before * factor, 1, MOST_ZOOM);
    const shift = before / this.magnified - 1;
    this.drag((x - this.width / 2) * shift, (y - this.height / 2) * shift);
    this.measure();
  }

  draw() {
    this.measure();
    this.plane.forEach((a, n) => (this.plot.axes[n].label = labelled("xyz"[a], units.length)));
    this.plot.setData(this.plot.data);
  }
}

/** The whole part in parallel projection, with z up. A ray is followed for each pixel, so it needs no graphics card. */
class SolidView {
  constructor(voxels, state, figure) {
    Object.assign(this, { voxels, state, width: 560, height: 478, hit: newHit(false), origin: [0, 0, 0] });
    this.surface = Object.assign(element("canvas"), { width: this.width, height: this.height });
    figure.append(this.surface);
    this.reset();
  }

  reset = () => Object.assign(this, { turn: 0.55, tilt: 0.45, magnified: 1 });
  drag = (right, up) => Object.assign(this, { turn: this.turn - right / 100, tilt: clamp(this.tilt - up / 100, -1.57, 1.57) });
  zoom = (factor) => (this.magnified = clamp(this.magnified * factor, 1, MOST_ZOOM));

  /** Works out the step in the part for a pixel to the right, up and away, and which voxels are left by the cut. */
  aim() {
    const { voxels, state } = this;
    const by = stretches(voxels, state, [0, 1, 2]);
    const pixel = Math.hypot(...voxels.lengths.map((length, a) => length * by[a])) / this.height / this.magnified;
    const [sinTurn, cosTurn, sinTilt, cosTilt] = [this.turn, this.tilt].flatMap((angle) => [Math.sin(angle), Math.cos(angle)]);
    this.screen = [
      [cosTurn, sinTurn, 0],
      [-sinTurn * sinTilt, cosTurn * sinTilt, cosTilt],
      [-sinTurn * cosTilt, cosTurn * cosTilt, -sinTilt],
    ];
    this.unit = by.map((stretch) => pixel / stretch);
    [this.right, this.up, this.away] = this.screen.map((way) => way.map((share, a) => (share || 1e-12) * this.unit[a]));
    const { right, up, away } = this;
    // On a face across n, a pixel's ray lands this much further along a than its neighbour's.
    const spread = (n, a) => Math.hypot(...[right, up].map((step) => step[a] - (away[a] * step[n]) / away[n]));
    this.pixels = [0, 1, 2].map((n) => [0, 1, 2].map((a) => spread(n, a)));
    [this.low, this.high] = [[0, 0, 0], [...voxels.counts]];
    if (state.cut && away[state.axis] > 0) this.low[state.axis] = state.layer;
    else if (state.cut) this.high[state.axis] = state.layer + 1;
  }

  hitAt(x, y) {
    const { hit, voxels, origin } = this;
    for (let a = 0; a < 3; a++) {
      origin[a] = voxels.centre[a] + (x + 0.5 - this.width / 2) * this.right[a] + (y + 0.5 - this.height / 2) * this.up[a];
    }
    if (!voxels.trace(origin, this.away, this.low, this.high, hit)) return null;
    hit.pixel = this.pixels[hit.side >> 1];
    this.colour = voxels.see(hit);
    return hit;
  }

  draw(coarseness) {
    this.aim();
    const [width, height] = [this.width / coarseness, this.height / coarseness].map(Math.ceil);
    // The cut keeps its true colours.
    const lights = [0, 1, 2].map((a) => [1, 0.88, 0.74][(a + 3 - this.state.axis) % 3]);
    // The face that each column saw last. A step between parallel faces is outlined, or it would not show.
    const faces = new Int32Array(width).fill(-1);
    const colourAt = (x, y) => {
      const hit = this.hitAt(x * coarseness, y * coarseness);
      const [below, left] = [faces[x], faces[x - 1] ?? -1];
      const face = (faces[x] = hit ? 8 * hit.cell[hit.side >> 1] + hit.side : -1);
      if (!hit) return 0xffffff;
      const isStep = [below, left].some((other) => other !== face && (other < 0 || (other & 7) === hit.side));
      return dimmed(this.colour, lights[hit.side >> 1] * (isStep ? 0.75 : 1));
    };
    const ctx = this.surface.getContext("2d");
    paint({ ctx, bbox: { left: 0, top: 0, width: this.width, height: this.height } }, width, height, colourAt);
    this.drawSlice(ctx);
    this.drawAxes(ctx);
  }

  /** Where a point of the part lies on the canvas. */
  project(point) {
    const along = (way) => point.reduce((sum, at, a) => sum + ((at - this.voxels.centre[a]) / this.unit[a]) * way[a], 0);
    return [this.width / 2 + along(this.screen[0]), this.height / 2 - along(this.screen[1])];
  }

  drawSlice(ctx) {
    const { axis: n, layer } = this.state;
    const { edges } = this.voxels;
    ctx.beginPath();
    for (const ends of [[0, 0], [0, -1], [-1, -1], [-1, 0]]) {
      const place = (a) => (a === n ? layer + (this.away[n] > 0 ? 0 : 1) : ends[(a + 2 - n) % 3]);
      ctx.lineTo(...this.project([0, 1, 2].map((a) => edges[a].at(place(a)))));
    }
    ctx.closePath();
    ctx.strokeStyle = "#bc3754";
    ctx.stroke();
  }

  drawAxes(ctx) {
    Object.assign(ctx, { strokeStyle: "#5f6b7a", fillStyle: "#1f2933", font: "13px system-ui", textAlign: "center" });
    [..."xyz"].forEach((name, a) => {
      const tip = (length) => [44 + length * this.screen[0][a], this.height - 44 - length * this.screen[1][a]];
      ctx.beginPath();
      [0, 28].forEach((length) => ctx.lineTo(...tip(length)));
      ctx.stroke();
      ctx.fillText(name, tip(37)[0], tip(37)[1] + 4);
    });
  }
}
