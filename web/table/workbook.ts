/** A sheet of an xlsx workbook as a source of rows. */
import { strFromU8, Unzip, UnzipInflate, unzipSync, Zip, ZipPassThrough } from "fflate";
import readXlsxFile, { type Sheet } from "read-excel-file/universal";
import { quote, TableError } from "./errors.ts";
import { limits, refuseAbove } from "./limits.ts";
import type { Pace } from "./pace.ts";
import type { Answers, Source } from "./types.ts";

/** Deflate expands at most a thousandfold, so one piece cannot unpack to more than a few megabytes. */
const PIECE_BYTES = 4096;
const BATCH_CELLS = 4096;
const CELL_ADDRESS = /\sr\s*=\s*["']([A-Z]*)(\d+)["'][^<>]{0,200}?(\/?)>/g;

export async function openWorkbook(file: Blob, answers: Answers, pace: Pace): Promise<Source> {
  refuseAbove(limits.workbookBytes, file.size, "MB for a workbook");
  const sheets = await readSheets(file, pace);
  const names = sheets.map(({ sheet }) => sheet);
  const filled = sheets.filter(({ data }) => data.length > 0);
  const chosen =
    answers.sheet === undefined
      ? (filled.find(holdsNumbers) ?? filled[0] ?? sheets[0])
      : sheets.find(({ sheet }) => sheet === answers.sheet);
  if (!chosen) {
    throw new TableError("unreadable", `The workbook has no sheet named ${quote(answers.sheet ?? "")}.`, {
      choices: names.map((sheet) => ({ label: sheet, options: { sheet } })),
    });
  }
  const { sheet, data } = chosen;
  return {
    format: { delimiter: null, encoding: null, sheet, sheets: names },
    notes: filled.length > 1 ? [`This is the sheet ${quote(sheet)}, one of ${filled.length} that hold data.`] : [],
    *batches() {
      const size = Math.ceil(BATCH_CELLS / (data[0]?.length || 1));
      for (let at = 0; at < data.length; at += size) {
        const rows = data.slice(at, at + size).map((cells, row) => ({ line: at + row + 1, cells: cells.map(toRaw) }));
        yield { rows, share: 0.5 + (0.5 * (at + rows.length)) / data.length };
      }
    },
  };
}

function holdsNumbers({ data }: Sheet): boolean {
  const rows = data.slice(0, 100).filter((cells) => cells.filter((cell) => cell !== null).length > 1);
  return rows.length > 2 && rows.flat().some((cell) => typeof cell === "number");
}

function toRaw(cell: unknown): string | number {
  if (cell instanceof Date) return cell.toJSON()?.replace(/(T00:00:00)?\.000Z$/, "") ?? "";
  if (typeof cell === "boolean") return cell ? "TRUE" : "FALSE";
  return Number.isFinite(cell) ? Number(cell) : String(cell ?? "");
}

async function readSheets(file: Blob, pace: Pace): Promise<Sheet[]> {
  try {
    return await readXlsxFile(await unpack(new Uint8Array(await file.arrayBuffer()), pace));
  } catch (error) {
    await pace(); // A cancelled read throws its own reason here.
    if (error instanceof TableError) throw error;
    throw new TableError("unreadable", "This file is damaged or is not an xlsx workbook. Save it as CSV or xlsx.");
  }
}

/**
 * The workbook's XML as an uncompressed archive. Unpacking it here keeps the work within limits, whatever sizes the
 * archive claims, and spares the library from starting workers, which an embedding page may forbid.
 */
async function unpack(packed: Uint8Array, pace: Pace): Promise<Blob> {
  const wanted = (name: string): boolean => /\.(xml|rels)$/.test(name);
  const checkSize = (bytes: number): void => refuseAbove(limits.workbookBytes, bytes, "MB for an unpacked workbook");
  let claimed = 0;
  unzipSync(packed, {
    filter({ name, originalSize }) {
      if (wanted(name)) claimed += originalSize;
      checkSize(claimed);
      return false;
    },
  });

  const parts: Uint8Array<ArrayBuffer>[] = [];
  const archive = new Zip((_, part) => parts.push(part as Uint8Array<ArrayBuffer>));
  const measureSheet = createSheetGuard();
  let unpacked = 0;
  const reader = new Unzip((entry) => {
    if (!wanted(entry.name)) return;
    const copy = new ZipPassThrough(entry.name);
    const measure = measureSheet();
    archive.add(copy);
    entry.ondata = (error, bytes, final) => {
      if (error) throw error;
      unpacked += bytes.length;
      if (unpacked > claimed) throw new RangeError("The archive holds more than it claims.");
      if (!entry.name.endsWith("calcChain.xml")) measure(strFromU8(bytes));
      copy.push(bytes, final);
    };
    entry.start();
  });
  reader.register(UnzipInflate);
  for (let at = 0; at < packed.length; at += PIECE_BYTES) {
    reader.push(packed.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= packed.length);
    await pace((0.4 * at) / packed.length);
  }
  archive.end();
  return new Blob(parts);
}

/** The library fills each sheet's whole rectangle, so a few far-off cells could use up all memory. */
function createSheetGuard(): () => (xml: string) => void {
  let cells = 0;
  return () => {
    let [rows, columns, overlap] = [0, 1, ""];
    return (xml) => {
      const before = rows * columns;
      const text = overlap + xml;
      for (const [, letters, row, empty] of text.matchAll(CELL_ADDRESS)) {
        rows = Math.max(rows, Number(row));
        const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
        if (!empty) columns = Math.max(columns, column);
      }
      overlap = text.slice(-256);
      cells += rows * columns - before;
      refuseAbove(limits.lines, rows, "rows");
      refuseAbove(limits.cells, cells, "cells");
    };
  };
}
