/** Milliseconds a call, over as many calls as fill `span` milliseconds: the browser's clock is coarse. */
export function time(call, span) {
  const start = performance.now();
  let calls = 0;
  let elapsed = 0;
  while (elapsed < span) {
    // The clock is read less and less often, so that reading it does not count.
    const more = 1 + (calls >> 3);
    for (let at = 0; at < more; at++) call();
    calls += more;
    elapsed = performance.now() - start;
  }
  return elapsed / calls;
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Each call's median time after a warm-up. The calls take turns, so a busy moment falls on all alike. */
export function medianTimes(calls, { rounds, span }) {
  for (const call of calls) time(call, span);
  const samples = Array.from({ length: rounds }, () => calls.map((call) => time(call, span)));
  return calls.map((_, at) => median(samples.map((round) => round[at])));
}

/**
 * The first of 1, 2, 4, … `most` updates that takes `budget` milliseconds. The many short calls also let V8 swap in
 * optimised code, which it does for WebAssembly only between calls.
 */
export function updatesWithin(budget, train, most) {
  time(() => train(1), 3);
  let updates = 1;
  const isShort = () => time(() => train(updates), 0.3) < budget;
  // Asked twice, so that a hiccup does not end the search.
  while (updates < most && (isShort() || isShort())) updates *= 2;
  return Math.min(updates, most);
}
