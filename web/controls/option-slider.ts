import { html, nothing, type TemplateResult } from "lit";
import type { Option } from "../engine/catalog.ts";
import { visibleRuns } from "../experiment/orders.ts";
import { canDiffer, optionAt, valueAt } from "../experiment/settings.ts";
import { glyph } from "../ui/icons.ts";
import { slider } from "../ui/slider.ts";
import type { Field } from "./editors.ts";
import { stabilityMark } from "./stability-mark.ts";
import { placeAmong, stopsFor } from "./stops.ts";
import { writeValue } from "./typed.ts";

/** An option's slider. Runs with other values have their markers on its track. */
export function optionSlider(field: Field, { min, max, log }: NonNullable<Option["slider"]>): TemplateResult {
  const { lab, path, option, value, change } = field;
  const { experiment, picture, view } = lab;
  const top = path === "batch.size" && picture ? Math.max(1, picture.info.trainingRows - 1) : max;
  const numbers = stopsFor(view.ranges[path] ?? [min, top], log, option.type === "integer");
  const off = log && !option.default && path !== "length" ? [option.default] : [];
  const stops = [...off, ...numbers, ...(option.choices ?? []).map((choice) => choice.value)];
  const place = (of: unknown): number =>
    stops.includes(of as number) ? stops.indexOf(of as number) : off.length + placeAmong(numbers, Number(of ?? 0));
  const share = (of: unknown): number => place(of) / Math.max(1, stops.length - 1);
  const others = (canDiffer(path) ? visibleRuns(experiment) : [])
    .filter((run) => optionAt(experiment, run, path) && valueAt(experiment, run, path) !== value)
    .map((run) => html`<span class="mark" style="--at: ${share(valueAt(experiment, run, path))}">${glyph(run)}</span>`);
  return slider({
    label: option.label,
    position: Math.round(place(value)),
    last: stops.length - 1,
    text: writeValue(option, value) || "off",
    move: (position) => change(stops[position]),
    lab,
    marks: html`${others}${path === "optimizer.rate" ? stabilityMark(lab, share) : nothing}`,
  });
}
