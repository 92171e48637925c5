yueqi_library(nnue HOT LINK yueqi_board yueqi_simd)
yueqi_embed(yueqi_nnue network network.yqnn)
