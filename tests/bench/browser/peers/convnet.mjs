/** ConvNetJS's layers, without its Trainer, which reads the clock four times a row. */
import convnet from "convnetjs";
import { eachBatch } from "./rows.mjs";

export function convNetJs(task) {
  const { columns, targets, layers, classes, size, rate, start } = task;
  const net = new convnet.Net();
  net.makeLayers([
    { type: "input", out_sx: 1, out_sy: 1, out_depth: layers[0] },
    ...layers.slice(1, -1).map((units) => ({ type: "fc", num_neurons: units, activation: "tanh" })),
    { type: "regression", num_neurons: 1 },
  ]);
  // Each weight's volume and place in it, in the engine's order.
  const places = net.layers
    .filter(({ filters }) => filters)
    .flatMap(({ filters, biases }) =>
      filters.flatMap((filter, unit) => [[biases, unit], ...Array.from(filter.w, (_, at) => [filter, at])]),
    );
  const groups = net.getParamsAndGrads();
  const input = new convnet.Vol(1, 1, layers[0], 0);
  const target = [0];

  function update(rows, first) {
    let loss = 0;
    for (let at = first; at < first + size; at++) {
      for (let column = 0; column < columns.length; column++) input.w[column] = columns[column][rows[at]];
      const y = targets[rows[at]];
      const z = net.forward(input, true).w[0];
      if (classes) {
        // It has no loss for a single logit, so its regression layer is given the target with the same gradient.
        const sum = 1 + Math.exp(z);
        loss += Math.log(sum) - y * z;
        target[0] = z - (1 - y - 1 / sum);
      } else {
        loss += 0.5 * (z - y) ** 2;
        target[0] = y;
      }
      net.backward(target);
    }
    for (const { params, grads } of groups) {
      for (let at = 0; at < params.length; at++) {
        params[at] -= (rate / size) * grads[at];
        grads[at] = 0;
      }
    }
    return loss / size;
  }

  return (sampling, updates) => {
    for (const [weight, [volume, at]] of places.entries()) volume.w[at] = start[weight];
    const losses = eachBatch(task, sampling, updates, update);
    return { weights: places.map(([volume, at]) => volume.w[at]), losses };
  };
}
