yueqi_library(simd)
