#pragma once

#include <CLI/CLI.hpp>

#include "tools/train/cli/decimal_range.h"
#include "tools/train/datagen/selfplay.h"
#include "tools/train/nnue/trainer.h"

namespace yueqi {

// The flags that `generation` shares with `train` and with `selfplay`.

inline void add_training_flags(CLI::App& command, training::TrainOptions& options) {
  command.option_defaults()->always_capture_default();
  const auto add_size = [&](const char* name, std::optional<int>& size, int usual, const char* meaning) {
    command.add_option(name, size, formatted("{} (default: {}, or as in the old network)", meaning, usual));
  };
  constexpr xiangqi::NetworkShape usual;
  add_size("--width", options.shape.width, usual.width, "Accumulator units, a multiple of 128");
  add_size("--threat-width", options.shape.threat_width, usual.threat_width, "Those that threats reach, likewise");
  add_size("--buckets", options.shape.buckets, usual.buckets, "Output layers, chosen by material: 1 to 8");
  command.add_flag_function(
      "--mirror-by-king,!--no-mirror-by-king",
      [&options](std::int64_t count) { options.shape.mirrors_by_king = count > 0; },
      "Mirror each view by its king's file (the default)");
  command.add_flag("--policy,--guide,!--no-policy", options.objective.trains_heads,
                   "Train the policy and the predicted error too (the default)");
  command.add_option("--epochs", options.epochs, "Passes over the data")->check(CLI::Range(1, 1000));
  command.add_option("--rate", options.rate, "The learning rate at the start")->check(decimal_range(1e-6, 0.1));
  command.add_option("--decay", options.decay, "Weight decay; more for less data")->check(decimal_range(0.0, 2.0));
  command.add_option("--result-share", options.labelling.result_share, "The part of a label that is the game's result")
      ->check(decimal_range(0.0, 1.0));
  command
      .add_option("--lambda,--lookahead", options.labelling.lambda,
                  "How much of a label comes from later plies' scores")
      ->check(decimal_range(0.0, 1.0));
  command.add_flag_callback(
      "--no-relabel", [&options] { options.may_relabel = false; },
      "Keep the players' scores in the labels, as a new network does");
  command.add_flag_function(
      "--robust-loss,!--no-robust-loss",
      [&options](std::int64_t count) {
        options.objective.loss = count > 0 ? training::Loss::robust : training::Loss::squared;
      },
      "Cap the pull of labels far from the network's view (the default)");
  command.add_option("--anchor", options.labelling.anchor, "The part of a label that is the old network's own score")
      ->check(decimal_range(0.0, 1.0));
}

inline void add_selfplay_flags(CLI::App& command, training::SelfPlayOptions& options) {
  command.option_defaults()->always_capture_default();
  command.add_option("--games", options.games, "Stop when the shard holds this many games");
  command.add_option("--nodes", options.nodes, "Nodes a move; plain self-play finishes the iteration")
      ->check(CLI::Range(1, 100'000'000));
  command.add_option("--threads", options.threads, "Cores to use")->check(CLI::Range(1, 1024));
  command.add_option("--seed", options.seed, "Give each machine its own");
  command.add_option("--openings", options.openings, "Master games, as `yueqi convert --to moves` prints them");
  command.add_option("--tablebases", options.tablebases,
                     "A folder of endgame tables, which end games and give exact labels");
  command
      .add_option("--middlegames", options.middlegame_percent,
                  "The percentage of games that start level and, but for --rival or --vary, stop before the ending")
      ->check(CLI::Range(0, 95));
}

}  // namespace yueqi
