/** JavaScript written for each workload alone: typed arrays, weights in locals, and no allocation in a step. */
import { eachBatch, interleave, Sampler } from "./rows.mjs";

export function javaScript(task) {
  const table = interleave(task);
  const { layers, classes, size, rate, targets } = task;
  if (layers.length > 2) return (sampling, updates) => network(task, table, sampling, updates);
  // Kept between runs, so that no run is charged for fresh pages of memory.
  const shuffled = table.slice();
  let losses = new Float32Array(0);
  return (sampling, updates) => {
    if (losses.length !== updates) losses = new Float32Array(updates);
    const weights = Float64Array.from(task.start);
    if (classes) {
      const sampler = new Sampler(sampling, targets.length, size);
      for (let step = 0; step < updates; ) step = logistic(table, sampler.next(), size, rate, weights, losses, step);
      return { weights, losses };
    }
    shuffled.set(table);
    const random = new Sampler("replacement", 2 ** 30, 1);
    for (let step = 0; step < updates; ) {
      const first = step % targets.length;
      const count = Math.min(random.drawn.length, targets.length - first, updates - step);
      if (sampling === "reshuffle") shufflePairs(shuffled, first, count, random.next());
      line(shuffled, first, count, rate, weights, losses, step);
      step += count;
    }
    return { weights, losses };
  };
}

/** Part of a Fisher–Yates shuffle. Moving the rows themselves costs one cache miss a row; a list of them costs two. */
function shufflePairs(table, first, count, random) {
  const rows = table.length >> 1;
  for (let at = 0; at < count; at++) {
    const row = first + at;
    random[at] = 2 * (row + ((random[at] * 2 ** -30 * (rows - row)) | 0));
  }
  for (let at = 0, row = 2 * first; at < count; at++, row += 2) {
    const other = random[at];
    const x = table[other];
    const y = table[other + 1];
    table[other] = table[row];
    table[other + 1] = table[row + 1];
    table[row] = x;
    table[row + 1] = y;
  }
}

/** One input, batch 1. */
function line(table, first, count, rate, weights, losses, firstStep) {
  let bias = weights[0];
  let slope = weights[1];
  for (let at = 0, row = 2 * first; at < count; at++, row += 2) {
    const x = table[row];
    const error = bias - table[row + 1] + slope * x;
    losses[firstStep + at] = 0.5 * error * error;
    bias -= rate * error;
    slope -= rate * x * error;
  }
  weights[0] = bias;
  weights[1] = slope;
}

/**
 * Two inputs. One exponential a row serves both the sigmoid and the loss. The loss takes a logarithm a row, as it is
 * usually written; the engine's single logarithm of a running product would save about a third of the time here too.
 */
function logistic(table, rows, size, rate, weights, losses, firstStep) {
  let w0 = weights[0];
  let w1 = weights[1];
  let w2 = weights[2];
  const share = 1 / size;
  const scale = rate * share;
  let step = firstStep;
  for (let first = 0; first < rows.length && step < losses.length; first += size) {
    let g0 = 0;
    let g1 = 0;
    let g2 = 0;
    let loss = 0;
    for (let at = first; at < first + size; at++) {
      const row = 3 * rows[at];
      const x1 = table[row];
      const x2 = table[row + 1];
      const y = table[row + 2];
      const z = w0 + w1 * x1 + w2 * x2;
      // log(1 + e^z) − yz, without a branch. It would overflow past z = 709, which these runs never reach.
      const sum = 1 + Math.exp(z);
      const error = 1 - y - 1 / sum;
      loss += Math.log(sum) - y * z;
      g0 += error;
      g1 += error * x1;
      g2 += error * x2;
    }
    losses[step++] = loss * share;
    w0 -= scale * g0;
    w1 -= scale * g1;
    w2 -= scale * g2;
  }
  weights[0] = w0;
  weights[1] = w1;
  weights[2] = w2;
  return step;
}

/** Faster than Math.tanh. */
function tanh(z) {
  return 1 - 2 / (1 + Math.exp(2 * z));
}

/** Two inputs, two tanh layers of one width, and a logit. */
function network(task, table, sampling, updates) {
  const weights = Float64Array.from(task.start);
  const gradient = new Float64Array(weights.length);
  const units = Array.from({ length: 3 }, () => new Float64Array(task.layers[1]));
  const losses = eachBatch(task, sampling, updates, (rows, first) =>
    networkUpdate(table, rows, first, task.size, task.rate, weights, gradient, units),
  );
  return { weights, losses };
}

function networkUpdate(table, rows, first, size, rate, w, g, [lower, upper, back]) {
  const width = lower.length;
  const second = 3 * width;
  const last = second + width * (width + 1);
  let loss = 0;
  for (let at = first; at < first + size; at++) {
    const row = 3 * rows[at];
    const x1 = table[row];
    const x2 = table[row + 1];
    const y = table[row + 2];
    for (let i = 0; i < width; i++) {
      lower[i] = tanh(w[3 * i] + w[3 * i + 1] * x1 + w[3 * i + 2] * x2);
      back[i] = 0;
    }
    let z = w[last];
    for (let j = 0, k = second; j < width; j++) {
      let sum = w[k++];
      for (let i = 0; i < width; i++) sum += w[k++] * lower[i];
      upper[j] = sum;
    }
    for (let j = 0; j < width; j++) {
      upper[j] = tanh(upper[j]);
      z += w[last + 1 + j] * upper[j];
    }
    const sum = 1 + Math.exp(z);
    const error = 1 - y - 1 / sum;
    loss += Math.log(sum) - y * z;

    g[last] += error;
    for (let j = 0, k = second; j < width; j++) {
      g[last + 1 + j] += error * upper[j];
      const delta = error * w[last + 1 + j] * (1 - upper[j] * upper[j]);
      g[k++] += delta;
      for (let i = 0; i < width; i++, k++) {
        g[k] += delta * lower[i];
        back[i] += delta * w[k];
      }
    }
    for (let i = 0; i < width; i++) {
      const delta = back[i] * (1 - lower[i] * lower[i]);
      g[3 * i] += delta;
      g[3 * i + 1] += delta * x1;
      g[3 * i + 2] += delta * x2;
    }
  }
  const scale = rate / size;
  for (let k = 0; k < w.length; k++) {
    w[k] -= scale * g[k];
    g[k] = 0;
  }
  return loss / size;
}
