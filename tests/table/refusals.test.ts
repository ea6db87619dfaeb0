import { describe, expect, test } from "vitest";
import { limits, readTable } from "../../web/table/index.ts";
import { read, refusal } from "./files.ts";

describe("an ambiguous file names its line and value, and each choice reads it", () => {
  test.each([
    [
      'x,y\n7,1\n"1,234",2',
      3,
      "1,234",
      [
        [7, 1234],
        [7, 1.234],
      ],
    ],
    ["x;y\n1.234;2", 2, "1.234", [[1.234], [1234]]],
    [
      "x;y\n1.5;2\n2,5;3",
      3,
      "2,5",
      [
        [1.5, "2,5"],
        ["1.5", 2.5],
      ],
    ],
    [
      "x\n1,5\n2,5",
      2,
      "1,5",
      [
        [1.5, 2.5],
        [1, 2],
      ],
    ],
    [
      "x,5\n1,2\n3,4",
      1,
      "x, 5",
      [
        [1, 3],
        ["x", 1, 3],
      ],
    ],
    [
      "a,b\nc,d\n1,2\n3,4",
      1,
      "a, b",
      [
        ["c", 1, 3],
        [1, 3],
        [1, 3],
      ],
    ],
    ['x,y\n1,"big\n2,small\n3,small', 2, "1,big", [[1, 2, 3]]],
  ])("%j", async (text, line, value, firstColumns) => {
    const error = await refusal(text);
    expect(error).toMatchObject({ code: "ambiguous", line, value });
    expect(error.message).toMatch(new RegExp(`line ${line}`, "i"));
    expect(error.message).toContain(value);
    const tables = await Promise.all(error.choices.map(({ options }) => readTable(text, options)));
    expect(tables.map(({ columns }) => columns[0].values)).toEqual(firstColumns);
  });

  test("an encoding other than UTF-8", async () => {
    const file = new Blob([Buffer.from("x,town\n1,Bonn\n2,Köln", "latin1")]);
    const { line, choices } = await refusal(file);
    expect(line).toBe(3);
    expect((await read(file, choices[0].options)).town).toEqual(["Bonn", "Köln"]);
  });
});

test.each([
  ["", "empty", /empty/],
  ["x,y\n", "empty", /no rows/],
  ["x,y\n1,5,2,5\n3,5,4,5", "ambiguous", /2 names.*4 cells/],
  ['[{"x": 1}]', "unreadable", /not a table/],
  [new Blob([new Uint8Array(100)]), "unreadable", /not a table/],
  [new Blob([Uint8Array.of(208, 207, 17, 224)]), "unreadable", /old or password-protected/],
  ["1,".repeat(limits.columns + 1), "too-large", /5,000 columns/],
  ["x".repeat(2 * limits.lineLength), "too-large", /characters in a line/],
])("bad file %# is refused with its cause", async (file, code, message) => {
  expect(await refusal(file)).toMatchObject({ code, message: expect.stringMatching(message) });
});

test("an oversized file is refused before a byte is read", async () => {
  expect((await refusal({ size: limits.bytes + 1 })).message).toContain("500 MB");
});

describe("a long read", () => {
  const long = `x,y\n${"1.5,2\n".repeat(300_000)}`;

  test("reports progress that rises to 1, and lets other tasks run", async () => {
    const shares = [];
    let ranBetween = false;
    const onProgress = (share) => {
      shares.push(share);
      setImmediate(() => {
        ranBetween ||= shares.at(-1) < 1;
      });
    };
    expect((await readTable(long, { onProgress })).lines).toHaveLength(300_000);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect([shares.at(-1), ranBetween]).toEqual([1, true]);
  });

  test("stops when cancelled", async () => {
    const control = new AbortController();
    const reading = readTable(long, { signal: control.signal, onProgress: () => control.abort() });
    await expect(reading).rejects.toMatchObject({ name: "AbortError" });
  });
});
