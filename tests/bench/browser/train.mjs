/** A whole run on the engine, from creating its trainer to freeing it. */
export function train(problem, setup, updates) {
  const trainer = problem.createTrainer(setup);
  const { status, step, examples, weights } = trainer.run(updates);
  trainer.dispose();
  if (step < updates) throw new Error(`${JSON.stringify(setup)} ${status} at step ${step}, so its time means nothing.`);
  return { examples, weights };
}
