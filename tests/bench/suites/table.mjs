import { figure, startTable } from "../report.mjs";

export const title = "Reading a million-row CSV on the main thread";

const files = {
  numbers: "3 columns, full precision",
  mixed: "5 columns, with labels and gaps",
  german: "3 columns, 1.234,56 and quotes",
};

export async function run({ inPage }) {
  const print = startTable(["File", "MB", "Read, ms", "Dataset, ms", "Longest pause, ms", "Verdict"]);
  for (const [form, label] of Object.entries(files)) {
    const { megabytes, times } = await inPage("import", { form, rows: 1e6 });
    const [read, build, pause] = times;
    print([label, ...[megabytes, ...times].map(figure), read + build <= 3000 && pause <= 50 ? "met" : "MISSED"]);
  }
  console.log("Required: 3,000 ms in all, and no pause over 50 ms. Medians of 3.");
}
