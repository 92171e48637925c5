// The subcommands that make networks and tables.
#include <iostream>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "tools/console/console.h"
#include "tools/train/cli/train_flags.h"
#include "tools/train/nnue/float_network.h"
#include "tools/train/tune/fits.h"

namespace yueqi {
namespace {

constexpr const char* shards_help = "Self-play shards, or folders of them";

void add_train(CLI::App& app) {
  auto options = std::make_shared<training::TrainOptions>();
  CLI::App* command = app.add_subcommand("train", "Train a xiangqi network");
  command->add_option("shards", options->shards, shards_help)->required();
  command->add_option("-o,--output", options->output, "The network file to write")->required();
  CLI::Option* from = command->add_option("--from", options->start_from, "Go on from this network, which may grow");
  add_training_flags(*command, *options);
  command->get_option("--anchor")->needs(from);
  command->add_option("--threads", options->threads, "Cores to use")->check(CLI::Range(1, 1024));
  command->add_option("--seed", options->seed, "For the first weights and the order of samples");
  command->footer("Run the same command again to resume.\n\nExample:\n  yueqi-train train games -o next.yqnn");
  command->callback([options] {
    catch_interrupts();
    if (!training::run_training(*options, std::cout)) fail("interrupted; the same command resumes");
  });
}

void add_average(CLI::App& app) {
  auto files = std::make_shared<std::vector<std::string>>();
  auto output = std::make_shared<std::string>();
  CLI::App* command = app.add_subcommand("average", "Average xiangqi networks that descend from the same one");
  command->add_option("networks", *files, "Network files; one that is named twice counts twice")->required();
  command->add_option("-o,--output", *output, "The network file to write")->required();
  command->footer("Example:\n  yueqi-train average third.yqnn fourth.yqnn fifth.yqnn -o mean.yqnn");
  command->callback([files, output] {
    write_file_atomically(to_path(*output), to_bytes(training::average_networks(*files)));
    std::cout << formatted("wrote {}\n", *output);
  });
}

void add_tune(CLI::App& app) {
  auto options = std::make_shared<training::TrainOptions>();
  options->epochs = 6;
  CLI::App* command = app.add_subcommand("tune", "Fit the classic evaluation's weights");
  command->add_option("shards", options->shards, shards_help)->required();
  command->add_option("-o,--output", options->output, "The table to write")->required();
  command->add_option("--epochs", options->epochs, "Passes over the data")->check(CLI::Range(1, 1000));
  command->footer("Example:\n  yueqi-train tune games -o engine/xiangqi/classic/classic_weights.inc");
  command->callback([options] {
    auto dataset = training::load_dataset(options->shards, options->labelling, std::cout);
    const auto weights = training::tune_weights(dataset, options->epochs, std::cout);
    write_file_atomically(to_path(options->output), training::weights_source(weights));
  });
}

void add_wdl(CLI::App& app) {
  auto shards = std::make_shared<std::vector<std::string>>();
  CLI::App* command = app.add_subcommand("wdl", "Fit the model of win, draw and loss chances");
  command->add_option("shards", *shards, shards_help)->required();
  command->footer("Prints the line for engine/xiangqi/search/wdl.h.\n\nExample:\n  yueqi-train wdl games-4.yqsp");
  command->callback([shards] {
    const auto model = training::fit_wdl(training::load_dataset(*shards, {}, std::cerr).training);
    std::cout << formatted("constexpr WdlModel self_play_wdl{{{:.0f}, {:.0f}, {:.0f}, {:.0f}}};\n", model.even_ending,
                           model.even_opening, model.spread_ending, model.spread_opening);
  });
}

}  // namespace

void add_fit_command(CLI::App& app) {
  add_train(app);
  add_average(app);
  add_tune(app);
  add_wdl(app);
}

}  // namespace yueqi
