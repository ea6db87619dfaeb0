/** Opens one workbook and sends its rows to the page in small batches. */
import { TableError } from "./errors.ts";
import { createPace } from "./pace.ts";
import type { Batch, Source } from "./types.ts";
import { openWorkbook } from "./workbook.ts";

export type Report =
  | { type: "progress"; share: number }
  | { type: "batch"; batch: Batch }
  | ({ type: "done" } & Omit<Source, "batches">)
  | ({ type: "error" } & Pick<TableError, "code" | "message" | "choices">);

const send = (report: Report): void => self.postMessage(report);

self.onmessage = async ({ data: { file, sheet } }: MessageEvent<{ file: Blob; sheet?: string }>) => {
  try {
    const pace = createPace({ onProgress: (share) => send({ type: "progress", share }) });
    const { format, notes, batches } = await openWorkbook(file, { sheet }, pace);
    for await (const batch of batches()) send({ type: "batch", batch });
    send({ type: "done", format, notes });
  } catch (error) {
    if (error instanceof TableError)
      send({ type: "error", code: error.code, message: error.message, choices: error.choices });
    else reportError(error);
  }
};
