surefoot_module(replays PUBLIC surefoot::core
  PRIVATE cereal::cereal PkgConfig::surefoot_zstd PkgConfig::surefoot_xxhash)
target_compile_definitions(surefoot_replays PRIVATE SUREFOOT_VERSION="${PROJECT_VERSION}")
surefoot_tests(replays surefoot::replays)
