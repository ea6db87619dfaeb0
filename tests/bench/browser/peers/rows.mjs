/**
 * What the peers share. A peer takes a task and returns `(sampling, updates) => { weights, losses }`: plain gradient
 * descent from the task's start, with each batch's loss recorded. Weights are in the engine's order.
 */

/** Each row's inputs and then its target, side by side so that a random row costs one cache line. */
export function interleave({ columns, targets }) {
  const width = columns.length + 1;
  const table = new Float64Array(width * targets.length);
  for (const [at, column] of [...columns, targets].entries()) {
    for (let row = 0; row < column.length; row++) table[row * width + at] = column[row];
  }
  return table;
}

let samplers = 0;

/** Row numbers, drawn a few thousand ahead. A reshuffled epoch is shuffled as it is used (Fisher–Yates). */
export class Sampler {
  state = Math.imul(++samplers, 0x1e3779b9);
  position = 0;

  constructor(sampling, rows, size) {
    this.sampling = sampling;
    this.rows = rows;
    this.drawn = new Int32Array(size * Math.ceil(2048 / size));
    this.order = new Int32Array(sampling === "reshuffle" ? rows : 0);
    for (const list of [this.order, this.drawn]) for (let row = 0; row < list.length; row++) list[row] = row % rows;
  }

  /** The rows of the next few batches. "in-order" serves only the first few thousand rows. */
  next() {
    const { sampling, rows, drawn, order } = this;
    // `| 0` keeps the state in a register; V8 would otherwise box it.
    let state = this.state | 0;
    let position = this.position;
    if (sampling === "replacement") {
      for (let at = 0; at < drawn.length; at++) {
        state = xorshift(state);
        drawn[at] = below(state, rows);
      }
    } else if (sampling === "reshuffle") {
      for (let at = 0; at < drawn.length; at++) {
        state = xorshift(state);
        const other = position + below(state, rows - position);
        const row = order[other];
        order[other] = order[position];
        order[position] = row;
        drawn[at] = row;
        if (++position === rows) position = 0;
      }
    }
    this.state = state;
    this.position = position;
    return drawn;
  }
}

function xorshift(state) {
  const a = state ^ (state << 13);
  const b = a ^ (a >>> 17);
  return b ^ (b << 5);
}

function below(bits, bound) {
  return ((bits >>> 0) * 2 ** -32 * bound) | 0;
}

/** Calls `update(rows, first)` for each batch, which is `size` of `rows` from `first` on, and returns its results. */
export function eachBatch({ targets, size }, sampling, updates, update) {
  const sampler = new Sampler(sampling, targets.length, size);
  const losses = new Float64Array(updates);
  for (let step = 0; step < updates; ) {
    const rows = sampler.next();
    for (let first = 0; first < rows.length && step < updates; first += size) losses[step++] = update(rows, first);
  }
  return losses;
}
