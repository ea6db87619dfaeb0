#include "models/model.hpp"

#include "data/source.hpp"

namespace descent {

constexpr std::array<const Kind*, 12> kinds{&linearModel, &logisticModel, &waveModel, &networkModel,
                                            &parabola,    &cubic,         &ravine,    &saddle,
                                            &plateau,     &rosenbrock,    &beale,     &himmelblau};

constexpr Group modelGroup{.name = "model",
                           .label = "Model",
                           .help = "What to fit to the data, or a function to descend without any.",
                           .kinds = kinds};

void requireLabels(const Samples& samples, const char* who) {
  if (!allLabels(*samples.targets)) refuse("{} tells two classes apart, so every target must be 0 or 1.", {who});
}

}  // namespace descent
