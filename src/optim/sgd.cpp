#include "optim/sgd.hpp"

#include "optim/formula.hpp"

namespace descent {

constexpr const char* everywhere = "weight = weight' - rate * gradient";

constexpr Kind Sgd::about{.name = "sgd",
                          .label = "Gradient descent",
                          .help = "Steps straight downhill, by the learning rate times the slope.",
                          .equations = {everywhere, everywhere, everywhere}};

template const Kind* ruleKind<Sgd>();

}  // namespace descent
