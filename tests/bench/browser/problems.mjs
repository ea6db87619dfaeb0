/** Seeded classes with any number of features, as the engine's `table` data. */
export function wideData(rows, features) {
  let state = 1;
  const draw = () => {
    state = (state * 48271) % 2147483647;
    return state / 2 ** 30 - 1;
  };
  const columns = Array.from({ length: features }, () => new Float64Array(rows).map(draw));
  const y = new Float64Array(rows).map((_, row) => (columns[0][row] + 0.5 * draw() > 0 ? 1 : 0));
  return { kind: "table", columns, y };
}

export const models = {
  linear: { kind: "linear" },
  logistic: { kind: "logistic" },
  network: { kind: "network", hidden: [8, 8], activation: "tanh" },
};
