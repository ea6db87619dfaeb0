/** Tables too large for the address, kept in the browser's storage so that a reload finds them. */
import { createStore, delMany, get, keys, set, type UseStore } from "idb-keyval";
import type { Table } from "../experiment/experiment.ts";
import { createPace, eachRow, type Pace } from "../table/pace.ts";

const mostVisits = 5;
/** Ends each key, so that edits in one tab do not push out the table of another. */
const visit = Date.now().toString(36);
const sliceValues = 32_768;

type Series = Table["target"];
type Packed = Omit<Series, "values"> & { values: Blob };

let store: UseStore | undefined;

function openStore(): UseStore {
  store ??= createStore("descent-lab", "tables");
  return store;
}

/** A blob, because storing a list of a million numbers would copy them all in one pause. */
async function pack(series: Series, pace: Pace): Promise<Packed> {
  const parts: Blob[] = [];
  for (let first = 0; first < series.values.length; first += sliceValues) {
    parts.push(new Blob([new Float64Array(series.values.slice(first, first + sliceValues))]));
    await pace();
  }
  return { ...series, values: new Blob(parts) };
}

async function unpack(series: Packed, pace: Pace): Promise<Series> {
  const numbers = new Float64Array(await series.values.arrayBuffer());
  const values = new Array<number>(numbers.length);
  await eachRow(numbers.length, pace, (row) => {
    values[row] = numbers[row];
  });
  return { ...series, values };
}

async function convert<From, To>(
  table: { features: From[]; target: From },
  series: (from: From, pace: Pace) => Promise<To>,
): Promise<{ features: To[]; target: To }> {
  const pace = createPace();
  const features: To[] = [];
  for (const feature of table.features) features.push(await series(feature, pace));
  return { ...table, features, target: await series(table.target, pace) };
}

/** Returns the table's key, and lets go all but the newest table of each recent visit. Rejects where storage is denied or full. */
export async function shelve(table: Table): Promise<string> {
  const older = await keys<string>(openStore());
  const key = `${Date.now().toString(36)}-${visit}`;
  const newest = [...new Map(older.map((old) => [old.split("-")[1], old])).values()].sort().slice(-mostVisits);
  await delMany(
    older.filter((old) => !newest.includes(old)),
    openStore(),
  );
  await set(key, await convert(table, pack), openStore());
  return key;
}

export async function unshelve(key: string): Promise<Table> {
  try {
    return (await convert((await get(key, openStore())) as { features: Packed[]; target: Packed }, unpack)) as Table;
  } catch {
    throw new Error(
      "This address is for a table too large for a link, and this browser does not hold it. Open the experiment's file instead.",
    );
  }
}
