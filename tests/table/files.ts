import { strToU8, zipSync } from "fflate";
import { readTable, TableError } from "../../web/table/index.ts";

/** The table as `{ name: values }`. */
export async function read(file, options = {}) {
  const { columns } = await readTable(file, options);
  return Object.fromEntries(columns.map(({ name, values }) => [name, values]));
}

export async function refusal(file, options = {}) {
  try {
    await readTable(file, options);
  } catch (error) {
    if (error instanceof TableError) return error;
    throw error;
  }
  throw new Error("The file was read.");
}

export function utf16(text) {
  return Buffer.from(`\ufeff${text}`, "utf16le");
}

function cellXml(cell, address) {
  if (cell === null) return "";
  if (typeof cell === "string") {
    const text = cell.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    return `<c r="${address}" t="inlineStr"><is><t>${text}</t></is></c>`;
  }
  return `<c r="${address}"${typeof cell === "boolean" ? ' t="b"' : ""}><v>${Number(cell)}</v></c>`;
}

function rowXml(cells, row) {
  const xml = cells.map((cell, column) => cellXml(cell, `${String.fromCharCode(65 + column)}${row + 1}`));
  return `<row r="${row + 1}">${xml.join("")}</row>`;
}

/** The bytes of an xlsx file; each sheet is its rows, or their XML. */
export function workbook(sheets) {
  const entries = Object.entries(sheets);
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const list = (item) => entries.map(([name], at) => item(name, at + 1)).join("");
  const files = {
    "xl/workbook.xml": `<workbook xmlns:r="${type}"><sheets>${list((name, id) => `<sheet name="${name}" sheetId="${id}" r:id="rId${id}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${list((_, id) => `<Relationship Id="rId${id}" Type="${type}/worksheet" Target="worksheets/sheet${id}.xml"/>`)}<Relationship Id="styles" Type="${type}/styles" Target="styles.xml"/></Relationships>`,
    // Style 1 is a date.
    "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
  };
  for (const [at, [, rows]] of entries.entries()) {
    const xml = typeof rows === "string" ? rows : rows.map(rowXml).join("");
    files[`xl/worksheets/sheet${at + 1}.xml`] = `<worksheet><sheetData>${xml}</sheetData></worksheet>`;
  }
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, xml]) => [path, strToU8(xml)])));
}
