import { expect, test } from "vitest";
import { badlyScaled } from "../../web/import/first-runs.ts";
import { buildDataset, guessSelection, readTable } from "../../web/table/index.ts";
import { workbook } from "./files.ts";

async function build(file, changes = {}) {
  const table = await readTable(file);
  return buildDataset(table, { ...(await guessSelection(table)), ...changes });
}
const sales = (dates) => `Date,Sales\n${dates.map((date, row) => `${date},${row * row}`).join("\n")}`;
const name = "Date (days since 2024-02-01)";

test.each([
  ["2024-03-01", "2024-02-01", "2024-02-13"],
  ["2024/3/1", "2024/2/1", "2024/2/13"],
  ["01/03/2024", "01/02/2024", "13/02/2024"],
  ["1.3.2024", "1.2.2024", "13.2.2024"],
  ["3/1/2024", "2/1/2024", "2/13/2024"],
])("%s, %s and %s become days", async (...dates) => {
  const { features, notes } = await build(sales(dates));
  expect(features).toEqual([{ name, values: [29, 0, 12] }]);
  expect(notes).toEqual(["“Date” is counted in days since its earliest date, 2024-02-01."]);
});

test("times are parts of a day", async () => {
  const { features } = await build(sales(["2024-02-01 6:00", "2024-02-02T12:00:00.000Z", "2024-02-03T00:00"]));
  expect(features).toEqual([{ name, values: [0.25, 1.5, 2] }]);
});

test("a workbook's date cells become days", async () => {
  const head = '<row r="1"><c r="A1" t="str"><v>Date</v></c><c r="B1" t="str"><v>Sales</v></c></row>';
  const rows = [45323, 45324.5, 45352].map(
    (day, at) => `<row r="${at + 2}"><c r="A${at + 2}" s="1"><v>${day}</v></c><c r="B${at + 2}"><v>${at}</v></c></row>`,
  );
  const { features } = await build(new Blob([workbook({ Data: head + rows.join("") })]));
  expect(features).toEqual([{ name, values: [0, 1.5, 29] }]);
});

test("a day that does not exist drops its row", async () => {
  const { features, dropped } = await build(sales(["2024-02-01", "2024-02-30", "soon", "2024-02-03"]));
  expect(features[0].values).toEqual([0, 2]);
  expect(dropped).toEqual([{ reason: "“Date” is not a date (first: “2024-02-30”)", lines: [3, 4] }]);
});

test.each([
  ["1/2/2024", "1/3/2024", "1/4/2024"],
  ["13/2/2024", "2/14/2024", "1/4/2024"],
])("%s, %s and %s are refused, except as labels", async (...dates) => {
  await expect(build(sales(dates))).rejects.toThrow(/whether the day or the month comes first/);
  expect((await build(sales(dates), { categorical: ["Date"] })).features).toHaveLength(2);
});

test("years and tiny numbers are badly scaled", async () => {
  const text = "year,hours,tiny,y\n2001,1,1e-5,3\n2002,5,3e-5,4\n2003,9,2e-5,8";
  const worry = async (...features) => badlyScaled(await build(text, { features }));
  expect([await worry("hours", "year"), await worry("tiny"), await worry("hours")]).toEqual([
    "year",
    "tiny",
    undefined,
  ]);
});
