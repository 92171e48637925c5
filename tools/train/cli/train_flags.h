#pragma once

#include <CLI/CLI.hpp>

#include "tools/train/cli/decimal_range.h"
#include "tools/train/xiangqi/selfplay.h"
#include "tools/train/xiangqi/trainer.h"

namespace yueqi {

// The flags that `generation` shares with `train` and with `selfplay`.

inline void add_training_flags(CLI::App& command, training::TrainOptions& options) {
  command.option_defaults()->always_capture_default();
  command.add_option("--width", options.shape.width,
                     "Accumulator units: 64, 128, 192, 256, 384 or 512; if layered, a multiple of 128");
  command.add_option("--threat-width", options.shape.threat_width,
                     "The units that threats reach in a layered network, a multiple of 128; 0 is a flat network");
  command.add_option("--buckets", options.shape.buckets, "Output layers, chosen by material: 1 to 8");
  command.add_flag("--mirror-by-king,!--no-mirror-by-king", options.shape.mirrors_by_king,
                   "Mirror each view by its king's file");
  command.add_flag("--relations,!--no-relations", options.shape.sees_threats,
                   "Also see threats, checks, safe moves and lines (the default)");
  command.add_flag("--guide", options.shape.guides,
                   "A layered network also learns to rate quiet moves, and how far off its scores are");
  command.add_option("--epochs", options.epochs, "Passes over the data")->check(CLI::Range(1, 1000));
  command.add_option("--rate", options.rate, "The learning rate at the start")->check(decimal_range(1e-6, 0.1));
  command.add_option("--decay", options.decay, "Weight decay; more for less data")->check(decimal_range(0.0, 2.0));
  command.add_option("--result-share", options.labelling.result_share, "The part of a label that is the game's result")
      ->check(decimal_range(0.0, 1.0));
  command.add_option("--lookahead", options.labelling.lookahead, "How much of a label comes from later plies' scores")
      ->check(decimal_range(0.0, 1.0));
  command.add_flag_callback(
      "--robust-loss", [&options] { options.loss = training::Loss::robust; },
      "Cap the pull of labels far from the network's view, as cheap games need");
}

inline void add_deep_weight_flag(CLI::App& command, training::TrainOptions& options, CLI::Option* games) {
  command.add_option("--deep-weight", options.deep.weight, "How many times the deep games' shift of the labels counts")
      ->check(decimal_range(0.0, 10.0))
      ->needs(games);
}

inline void add_old_network_flags(CLI::App& command, training::TrainOptions& options, CLI::Option* start) {
  command
      .add_flag("--settle", options.labelling.settles,
                "Learn from every position, after the captures that the old network would make in it")
      ->needs(start);
  command.add_option("--anchor", options.anchor, "The part of a label that is the old network's own score")
      ->check(decimal_range(0.0, 1.0))
      ->needs(start);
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

inline CLI::Option* add_plies_flag(CLI::App& command, training::SelfPlayOptions& options) {
  CLI::Option* plies =
      command.add_option("--plies", options.plies, "In place of --nodes, a cheaper best-first search of this length")
          ->check(CLI::Range(1, 20))
          ->excludes("--nodes");
  command.add_option("--stray", options.stray_percent, "The percentage of random moves in the first part of each game")
      ->check(CLI::Range(0, 100))
      ->needs(plies);
  return plies;
}

}  // namespace yueqi
