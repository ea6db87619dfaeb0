export default {
  test: { include: ["tests/**/*.test.{ts,mjs}"], testTimeout: 60_000 },
};
