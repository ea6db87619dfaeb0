/** A value, such as an axis's range, that holds still while told to, unless what it is for has changed. */
export class Steady<Value> {
  private kept?: { key: string; value: Value };

  get(key: string, hold: boolean, compute: () => Value): Value {
    if (!hold || this.kept?.key !== key) this.kept = { key, value: compute() };
    return this.kept.value;
  }

  peek(key: string): Value | undefined {
    return this.kept?.key === key ? this.kept.value : undefined;
  }
}
