/** A slider moves between round values, its stops. */
import { bisect, ticks } from "d3-array";
import type { Interval } from "../engine/types.ts";

const mantissas = [1, 1.1, 1.2, 1.4, 1.6, 1.8, 2, 2.2, 2.5, 2.8, 3, 3.5, 4, 4.5, 5, 5.5, 6, 7, 8, 9];

export function stopsFor([low, high]: Interval, log: boolean, whole: boolean): number[] {
  const first = Math.floor(Math.log10(low));
  const decades = (): number[] => Array.from({ length: Math.ceil(Math.log10(high)) - first }, (_, i) => first + i);
  const inner =
    log && low > 0
      ? decades().flatMap((power) => mantissas.map((m) => Number(`${m}e${power}`)))
      : ticks(low, high, 100);
  const stops = [low, ...inner.filter((stop) => stop > low && stop < high), high];
  return [...new Set(whole ? stops.map(Math.round) : stops)];
}

/** Where a value lies among the stops, as a fractional index. */
export function placeAmong(stops: readonly number[], value: number): number {
  const above = bisect(stops, value);
  if (above === 0 || above === stops.length) return Math.max(0, above - 1);
  return above - 1 + (value - stops[above - 1]) / (stops[above] - stops[above - 1]);
}
