import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { csvLines } from "../../web/share/cells.ts";
import { readExperimentFile, writeExperimentFile } from "../../web/share/file.ts";

const seeded = { seed: 1, numRuns: 200 };
const name = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom('"values": []', '"values', "values", "]"));
const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
const series = fc.record({ name, values: fc.array(number) }, { noNullPrototype: true });
const tabled = (features, target) => ({ version: 1, model: { kind: "linear" }, table: { features, target } });

test("an experiment file is plain JSON, and reads back exactly", async () => {
  const long = { name: "x", values: Array.from({ length: 50_000 }, (_, row) => Math.sin(row)) };
  await fc.assert(
    fc.asyncProperty(fc.array(series), series, async (features, target) => {
      const experiment = tabled(features, target);
      const file = await writeExperimentFile(experiment);
      expect(JSON.parse(await file.text())).toEqual(experiment);
      expect(await readExperimentFile(file)).toEqual(experiment);
      expect(await readExperimentFile(new Blob([JSON.stringify(experiment, null, 1)]))).toEqual(experiment);
    }),
    { ...seeded, examples: [[[long], long]] },
  );
});

test("a file cut short is refused", async () => {
  await fc.assert(
    fc.asyncProperty(series, fc.nat(), async (target, place) => {
      const file = await writeExperimentFile(tabled([target], target));
      await expect(readExperimentFile(file.slice(0, place % (file.size - 1)))).rejects.toThrow(/damaged/);
    }),
    seeded,
  );
});

test("no text becomes a formula, whichever separator a spreadsheet expects", () => {
  const text = fc.string({ unit: fc.constantFrom(...'=+-@;,\t\r\n" a1') });
  fc.assert(
    fc.property(text, text, (first, second) => {
      const line = csvLines([[first, -1.5, second]]);
      const [cells] = Papa.parse(line, { delimiter: ",", newline: "\r\n" }).data;
      expect(cells.map((cell) => cell.replaceAll("'", ""))).toEqual([first, "-1.5", second]);
      for (const cell of [cells[0], cells[2], ...line.split(/[;\t\r\n]/)]) expect(cell).not.toMatch(/^[\s"]*[=+\-@]/);
    }),
    { ...seeded, numRuns: 2000 },
  );
});
