import { expect, test } from "vitest";
import { readTable } from "../../web/table/index.ts";
import { read, refusal, workbook } from "./files.ts";

const sheets = {
  About: [["Weighed by the class"]],
  Data: [["Animals"], [], [null, "mass", "tame"], [null, 1.234, true], [null, null, false], [null, "2.5", true]],
  More: [["x"], [1], [2]],
};

test("the first sheet with numbers is read, with its row numbers", async () => {
  const file = new Blob([workbook(sheets)]);
  expect(await read(file)).toEqual({ mass: [1.234, null, 2.5], tame: ["TRUE", "FALSE", "TRUE"] });
  expect(await readTable(file)).toMatchObject({
    lines: [4, 5, 6],
    notes: [expect.stringContaining("Data")],
    format: { sheet: "Data", sheets: ["About", "Data", "More"] },
  });
});

test("another sheet can be chosen", async () => {
  const file = new Blob([workbook(sheets)]);
  expect(await read(file, { sheet: "More" })).toEqual({ x: [1, 2] });
  expect((await refusal(file, { sheet: "Less" })).choices).toHaveLength(3);
});

test("a cut-off workbook is refused", async () => {
  expect((await refusal(new Blob([workbook(sheets).subarray(0, 300)]))).message).toContain("damaged");
});

test.each([
  [3e8, "too-large"],
  [10, "unreadable"],
])("an archive that claims %d bytes for a megabyte is refused", async (size, code) => {
  const bytes = Buffer.from(workbook({ Data: Array.from({ length: 6e4 }, (_, at) => Math.sin(at)).join() }));
  bytes.writeUInt32LE(size, bytes.lastIndexOf("PK\x01\x02") + 24);
  expect((await refusal(new Blob([bytes]))).code).toBe(code);
});

test.each(['<row r="1000000"><c r="XFD1000000"><v>1</v></c></row>', '<row r="2000000000"></row>'])(
  "a far-off cell is refused before the sheet is filled in: %s",
  async (xml) => expect((await refusal(new Blob([workbook({ Data: xml })]))).code).toBe("too-large"),
);
