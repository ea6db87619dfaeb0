// Times whole training runs in the native build, and prints each one's median nanoseconds a row as JSON.
#include <chrono>
#include <cstdio>

#include "setups.hpp"

namespace descent {
namespace {

struct Workload {
  const char* name;
  const char* setup;
  size_t updates;
};

constexpr std::array<Workload, 5> workloads{{
    {"Logistic, 10,000 rows, batch all", "{'data': {'kind': 'half-plane'}, 'model': {'kind': 'logistic'}}", 10'000},
    {"Logistic, 10,000 rows, batch 50",
     "{'data': {'kind': 'half-plane'}, 'model': {'kind': 'logistic'}, 'batch': {'size': 50}}", 10'000},
    {"Network 2-8-8-1, batch 10",
     "{'data': {'kind': 'circle', 'rows': 500}, 'model': {'kind': 'network', 'hidden': [8, 8]},"
     " 'batch': {'size': 10}, 'optimizer': {'rate': 0.03}}",
     10'000},
    {"Logistic, 10,000 rows, batch 1",
     "{'data': {'kind': 'half-plane'}, 'model': {'kind': 'logistic'}, 'batch': {'size': 1}}", 10'000},
    {"Line, 500,000 rows, batch 1, reshuffled",
     "{'data': {'kind': 'line', 'rows': 500000}, 'model': {'kind': 'linear'},"
     " 'batch': {'size': 1, 'sampling': 'reshuffle'}, 'optimizer': {'rate': 5e-6}}",
     5'000'000},
}};

double nanosecondsARow(const Workload& workload) {
  const Value setup = json(workload.setup);
  const auto problem = problemOf(setup);
  std::array<double, 15> times{};
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    Trainer trainer(problem, top(setup));
    const double examples = trainer.plan().examplesAt(trainer.run(workload.updates).step);
    time = std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count() / examples;
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

}  // namespace
}  // namespace descent

int main() {
  const char* separator = "[";
  for (const auto& workload : descent::workloads) {
    std::printf("%s\n  {\"workload\": \"%s\", \"perRow\": %.4g}", separator, workload.name, nanosecondsARow(workload));
    separator = ",";
  }
  std::puts("\n]");
}
