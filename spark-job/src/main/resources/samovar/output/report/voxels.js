// The part's voxels, and the colour of a point on one of their faces. An axis is 0, 1 or 2, and a side 2 axis + (high ? 1 : 0).
const NO_TEMPERATURE = 0xfff;
const MATERIAL_COLOURS = [
  0x9db7d5, 0xe2b184, 0x9ccaa0, 0xc7a9d6, 0xe3d489, 0x8fcfcf, 0xdfa5ad, 0xb5a08a, 0x8e99a8, 0xc3d08a, 0x7f93c9, 0xc98f7f,
];
const BOUNDARY_COLOURS = [0x0b57d0, 0xd92d20, 0x087443, 0x8a1fc2, 0xe56b00, 0x00838f, 0xc2187a, 0x1f2933];

/** In pixels: the least width of a layer, the width of a boundary seen edge on, and the least of a cell that is outlined. */
const THINNEST = 1.5;
const RIM = 4;
const LEAST_OUTLINED = 4;

const materialColour = (label) => (label === 0 ? data.void : MATERIAL_COLOURS[(label - 1) % MATERIAL_COLOURS.length]);
const boundaryColour = (mark) => BOUNDARY_COLOURS[(mark - 1) % BOUNDARY_COLOURS.length];
const dimmed = (rgb, by) => (((rgb >> 16) * by) << 16) | ((((rgb >> 8) & 0xff) * by) << 8) | ((rgb & 0xff) * by);
const tinted = (rgb, tint) => dimmed(rgb, 0.3) + dimmed(tint, 0.7);

/** The interval between rising edges that holds a position, or the nearest one. */
function interval(edges, position) {
  let [low, high] = [0, edges.length - 2];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (edges[middle] <= position) low = middle;
    else high = middle - 1;
  }
  return low;
}

class Voxels {
  /** Undoes the packing that PartData.java describes. */
  static async unpack(part) {
    const levels = part.temperature ? await unpackLevels(part.temperature.levels) : null;
    return new Voxels(part, await unpackLevels(part.labels), await Promise.all(part.sides.map(unpackLevels)), levels);
  }

  constructor(part, labels, sides, levels) {
    Object.assign(this, { part, labels, sides, levels });
    this.edges = part.axes.map((axis) => Float64Array.from(axis.edges));
    this.lines = part.axes.map((axis, a) => Float64Array.from(a < data.cells.length ? axis.lines : []));
    this.counts = this.edges.map((edges) => edges.length - 1);
    this.strides = [1, this.counts[0], this.counts[0] * this.counts[1]];
    this.lengths = this.edges.map((edges) => edges.at(-1) - edges[0]);
    this.centre = this.edges.map((edges) => (edges.at(-1) + edges[0]) / 2);
    /** 1 for each label that is not drawn. */
    this.hidden = new Uint8Array(0x10000).fill(1, 0, 1);
    this.style = { temperature: false, boundaries: false, grid: false, range: [0, 1] };
  }

  at = (cell) => cell[0] + cell[1] * this.strides[1] + cell[2] * this.strides[2];
  cell = (at) => this.strides.map((stride, a) => Math.floor(at / stride) % this.counts[a]);

  temperature(at) {
    const { low, high } = this.part.temperature;
    return this.levels[at] === NO_TEMPERATURE ? NaN : low + ((high - low) * this.levels[at]) / (NO_TEMPERATURE - 1);
  }

  /** The boundary on a side of the voxel at place `n` of that axis. Between voxels, a curved face may lie in either. */
  boundary(at, n, side) {
    const [a, step] = [side >> 1, 2 * (side & 1) - 1];
    const marks = this.sides[side];
    if (this.labels[at] === 0) return 0;
    if (n + step < 0 || n + step === this.counts[a]) return marks[at];
    const beyond = at + step * this.strides[a];
    return this.labels[beyond] === 0 ? marks[at] || marks[beyond] : 0;
  }

  /**
   * Completes a hit with what is seen there: `at`, the voxel, and `mark`, a boundary or 0. Returns its colour, or null.
   * A hit has a `cell`, a `point` on its `side`, the length of a `pixel` along each axis, and whether its view is `flat`.
   */
  see(hit) {
    const { cell, side } = hit;
    const own = this.at(cell);
    const [u, v] = [((side >> 1) + 1) % 3, ((side >> 1) + 2) % 3];
    const thin = this.thinLayer(hit, own, u);
    hit.at = thin !== own ? thin : this.thinLayer(hit, own, v);
    const n = cell[side >> 1];
    hit.mark = this.boundary(hit.at, n, side) || (hit.flat ? this.boundary(hit.at, n, side ^ 1) : 0);
    if (hit.flat) {
      const [beyondU, beyondV] = [this.isBeyond(hit, u), this.isBeyond(hit, v)];
      const rim = this.style.boundaries && hit.at === own && ((!beyondV && this.rim(hit, own, u)) || (!beyondU && this.rim(hit, own, v)));
      if (rim) return boundaryColour((hit.mark = rim));
      if (beyondU || beyondV) return null;
    }
    const plain = this.colour(hit.at);
    const colour = this.style.boundaries && hit.mark ? tinted(plain, boundaryColour(hit.mark)) : plain;
    const isRuled = this.style.grid && hit.at === own && (this.isOnLine(hit, u) || this.isOnLine(hit, v));
    return dimmed(colour, isRuled ? 0.87 : 1);
  }

  colour(at) {
    const label = this.labels[at];
    if (this.hidden[label]) return data.void;
    return this.style.temperature ? shade(this.temperature(at), this.style.range) : materialColour(label);
  }

  /** A voxel within reach along an axis whose layer is too thin to be sure of a pixel, or else the hit's own. */
  thinLayer({ cell, point, pixel }, own, a) {
    const [edges, stride, least] = [this.edges[a], this.strides[a], THINNEST * pixel[a]];
    for (let step = -1; step <= 1; step += 2) {
      const near = step < 0 ? 1 : 0;
      let [n, at] = [cell[a] + step, own + step * stride];
      while (n >= 0 && n < this.counts[a] && Math.abs(edges[n + near] - point[a]) < least / 2) {
        const [first, from] = [at, edges[n + near]];
        const isThin = () => Math.abs(edges[n + near] - from) < least;
        while (n >= 0 && n < this.counts[a] && this.labels[at] === this.labels[first] && isThin()) {
          n += step;
          at += step * stride;
        }
        if (this.labels[first] !== this.labels[own] && isThin()) return first;
      }
    }
    return own;
  }

  /** A boundary whose face lies across an axis, just short of the hit. It is drawn outside, where it hides no layer. */
  rim({ cell, point, pixel }, own, a) {
    for (let high = 0; high <= 1; high++) {
      const back = 1 - 2 * high;
      for (let n = cell[a], at = own; n >= 0 && n < this.counts[a]; n += back, at += back * this.strides[a]) {
        const outside = (this.edges[a][n + high] - point[a]) * back;
        if (outside > RIM * pixel[a]) break;
        const mark = outside > 0 ? this.boundary(at, n, 2 * a + high) : 0;
        if (mark) return mark;
      }
    }
    return 0;
  }

  /** Whether a hit lies more than half a pixel beyond a wall. */
  isBeyond = ({ point, pixel }, a) => Math.abs(point[a] - this.centre[a]) > (this.lengths[a] + pixel[a]) / 2;

  isOnLine({ point, pixel }, a) {
    const lines = this.lines[a];
    if (lines.length === 0) return false;
    const n = interval(lines, point[a]);
    return lines[n + 1] - lines[n] >= LEAST_OUTLINED * pixel[a] && point[a] - lines[n] < pixel[a];
  }

  /**
   * Follows the line through `origin` along `way` to the first voxel that is drawn among those from `low` up to `high`.
   * Sets the hit's cell, point and side, and returns whether there is one.
   */
  trace(origin, way, low, high, hit) {
    const { edges, strides, labels, hidden } = this;
    const { cell, point } = hit;
    let [enter, leave, across] = [-Infinity, Infinity, 0];
    for (let a = 0; a < 3; a++) {
      const [one, other] = [(edges[a][low[a]] - origin[a]) / way[a], (edges[a][high[a]] - origin[a]) / way[a]];
      if (Math.min(one, other) > enter) [enter, across] = [Math.min(one, other), a];
      leave = Math.min(leave, Math.max(one, other));
    }
    if (!(enter < leave)) return false;
    const exit = (a) => (edges[a][cell[a] + (way[a] > 0 ? 1 : 0)] - origin[a]) / way[a];
    for (let a = 0; a < 3; a++) cell[a] = clamp(interval(edges[a], origin[a] + enter * way[a]), low[a], high[a] - 1);
    const exits = [exit(0), exit(1), exit(2)];
    for (let at = this.at(cell); hidden[labels[at]]; exits[across] = exit(across)) {
      across = exits[0] < exits[1] ? (exits[0] < exits[2] ? 0 : 2) : exits[1] < exits[2] ? 1 : 2;
      const step = way[across] > 0 ? 1 : -1;
      enter = exits[across];
      cell[across] += step;
      at += step * strides[across];
      if (cell[across] < low[across] || cell[across] >= high[across]) return false;
    }
    for (let a = 0; a < 3; a++) point[a] = origin[a] + enter * way[a];
    hit.side = 2 * across + (way[across] > 0 ? 0 : 1);
    return true;
  }
}
