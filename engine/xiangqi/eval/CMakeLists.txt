yueqi_library(eval HOT LINK yueqi_rules)
yueqi_embed(yueqi_eval network network.yqnn)
