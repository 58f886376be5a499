fairdeal_library(lab fairdeal_fairness Boost::headers fmt::fmt)
