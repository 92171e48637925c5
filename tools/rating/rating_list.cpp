#include "tools/rating/rating_list.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "tools/rating/rating_model.h"

namespace yueqi::match {
namespace {

constexpr double elo_per_unit = 400 / std::numbers::ln10;

using Players = std::vector<int>;
using Arrows = std::vector<Players>;  // by player, those that it leads to

// Labels the unlabelled players that the arrows lead to from `open`, and returns them.
Players spread(const Arrows& arrows, Players open, std::vector<int>& labels, int label) {
  Players reached;
  while (!open.empty()) {
    const int player = open.back();
    open.pop_back();
    for (const int next : arrows[player]) {
      if (labels[next] >= 0) continue;
      labels[next] = label;
      open.push_back(next);
      reached.push_back(next);
    }
  }
  return reached;
}

// The sets of players that the arrows join, started from each player of `order` that is still free.
std::vector<Players> sets_along(const Arrows& arrows, const Players& order, std::vector<int>& labels) {
  std::vector<Players> sets;
  labels.assign(arrows.size(), -1);
  for (const int player : order) {
    if (labels[player] >= 0) continue;
    labels[player] = static_cast<int>(sets.size());
    sets.push_back(spread(arrows, {player}, labels, labels[player]));
    sets.back().push_back(player);
  }
  return sets;
}

// The reverse of the order in which a depth-first walk leaves the players.
Players walk_order(const Arrows& arrows) {
  Players order;
  std::vector<int> taken(arrows.size(), -1);  // how many of its arrows; -1 before the walk reaches it
  for (int first = 0; first < std::ssize(arrows); ++first) {
    if (taken[first] >= 0) continue;
    taken[first] = 0;
    for (Players path{first}; !path.empty();) {
      const int player = path.back();
      if (taken[player] == std::ssize(arrows[player])) {
        order.push_back(player);
        path.pop_back();
      } else if (const int next = arrows[player][taken[player]++]; taken[next] < 0) {
        taken[next] = 0;
        path.push_back(next);
      }
    }
  }
  std::ranges::reverse(order);
  return order;
}

// Within a circle, a chain of points scored leads from everyone to everyone, so the ratings are finite. Between two
// circles of one group, every game went one way.
struct Field {
  Arrows scored_against;
  Arrows conceded_to;
  std::vector<Players> groups;
  std::vector<Players> circles;
  std::vector<int> circle_of;

  Field(int players, std::span<const Meeting> meetings) : scored_against(players), conceded_to(players) {
    Arrows met(players);
    const auto note = [&](int scorer, int other) {
      scored_against[scorer].push_back(other);
      conceded_to[other].push_back(scorer);
      met[scorer].push_back(other);
      met[other].push_back(scorer);
    };
    for (const Meeting& meeting : meetings) {
      if (meeting.wins + meeting.draws > 0) note(meeting.player, meeting.opponent);
      if (meeting.losses + meeting.draws > 0) note(meeting.opponent, meeting.player);
    }
    Players all(players);
    std::iota(all.begin(), all.end(), 0);
    groups = sets_along(met, all, circle_of);
    // Kosaraju's algorithm.
    circles = sets_along(conceded_to, walk_order(scored_against), circle_of);
  }
};

// The games between circles get a drawn one shared out among them, and so little weight that they only place each
// circle as a whole.
std::vector<RatingModel::Link> links_of(std::span<const Meeting> meetings, const Field& field) {
  std::vector<double> outside(field.circles.size());
  for (const Meeting& meeting : meetings) {
    const int one = field.circle_of[meeting.player];
    const int other = field.circle_of[meeting.opponent];
    for (const int circle : {one, other}) outside[circle] += one == other ? 0 : static_cast<double>(meeting.games());
  }
  std::vector<RatingModel::Link> links;
  for (const Meeting& meeting : meetings) {
    if (meeting.games() == 0) continue;
    const int one = field.circle_of[meeting.player];
    const int other = field.circle_of[meeting.opponent];
    const auto games = static_cast<double>(meeting.games());
    const auto draws = static_cast<double>(meeting.draws);
    const double added = one == other ? 0 : games / std::min(outside[one], outside[other]);
    links.push_back({meeting.player, meeting.opponent, meeting.as_red ? 1.0 : 0.0, games + added,
                     static_cast<double>(meeting.wins) + (draws + added) / 2, draws, one == other ? 1 : 1e-3});
  }
  return links;
}

// Red's advantage is fitted where the games can tell it from the ratings, with a standard error of 100 Elo at most.
RatingModel fitted_model(int players, const std::vector<RatingModel::Link>& links, const RatingOptions& options,
                         RatingList& list) {
  if (const auto given = options.red_advantage) {
    list.red_advantage = ListedRating{*given, {*given, *given}};
    return {players, links, *given / elo_per_unit, false};
  }
  RatingModel model(players, links, 0, true);
  RatingModel::Vector factors(players + 1);
  factors.back() = 1;
  if (model.vagueness_of(factors) > std::pow(100 / elo_per_unit, 2)) return {players, links, 0, false};
  const double elo = elo_per_unit * model.values().back();
  const double reach = elo_per_unit * z95 * std::sqrt(model.variance_of(factors));
  list.red_advantage = ListedRating{elo, {elo - reach, elo + reach}};
  return model;
}

double average(const RatingModel::Vector& values, const Players& players) {
  double sum = 0;
  for (const int player : players) sum += values[player];
  return sum / static_cast<double>(players.size());
}

// Whose average the group's intervals are measured from: its largest circle, so that one player's open interval does
// not open them all.
Players yardstick(const Players& group, const Field& field) {
  const auto circle_size = [&](int player) { return field.circles[field.circle_of[player]].size(); };
  const int member = std::ranges::max(group, {}, circle_size);
  return circle_size(member) > 1 ? field.circles[field.circle_of[member]] : group;
}

// Of each player's difference from the yardstick of its group. That takes a solution for each player, so a long list
// takes a fixed number of samples instead, which puts an interval's width within about 3%.
std::vector<double> variances_of(const RatingModel& model, const std::vector<Players>& groups,
                                 const std::vector<Players>& yardsticks) {
  constexpr int samples = 600;
  const std::size_t size = model.values().size();
  const bool is_sampled = size > samples;
  std::vector<double> variances(size);
  Random random(1);
  for (int sample = 0; is_sampled && sample < samples; ++sample) {
    const RatingModel::Vector errors = model.sample_errors(random);
    for (std::size_t group = 0; group < groups.size(); ++group) {
      const double shift = average(errors, yardsticks[group]);
      for (const int player : groups[group]) variances[player] += std::pow(errors[player] - shift, 2) / samples;
    }
  }
  for (std::size_t group = 0; !is_sampled && group < groups.size(); ++group) {
    for (const int player : groups[group]) {
      RatingModel::Vector factors(size);
      for (const int other : yardsticks[group]) factors[other] = -1 / static_cast<double>(yardsticks[group].size());
      factors[player] += 1;
      variances[player] = model.variance_of(factors);
    }
  }
  return variances;
}

// The part of the variance that comes of the player's own score gets Wilson's interval, which in log odds reaches
// 2 asinh(z s / 2) to each side. That keeps the interval of a lopsided score in bounds.
double reach_of(double variance, double own_variance) {
  if (variance <= 0) return 0;
  const double own = std::min(variance, own_variance);
  return elo_per_unit * std::hypot(2 * std::asinh(z95 * std::sqrt(own) / 2), z95 * std::sqrt(variance - own));
}

}  // namespace

RatingList rate_players(int players, std::span<const Meeting> meetings, const RatingOptions& options) {
  Field field(players, meetings);
  const auto has_anchor = [&](const Players& group) {
    return options.anchor && std::ranges::count(group, options.anchor->player) > 0;
  };
  std::ranges::stable_sort(field.groups, std::greater(), &Players::size);
  std::stable_partition(field.groups.begin(), field.groups.end(), has_anchor);

  RatingList list{std::vector<ListedRating>(players), static_cast<int>(field.groups.size())};
  const RatingModel model = fitted_model(players, links_of(meetings, field), options, list);
  std::vector<Players> yardsticks;
  std::vector<int> has_ceiling(players, -1);
  std::vector<int> has_floor(players, -1);
  for (const Players& group : field.groups) {
    yardsticks.push_back(has_anchor(group) ? Players{options.anchor->player} : yardstick(group, field));
    spread(field.scored_against, yardsticks.back(), has_ceiling, 1);
    spread(field.conceded_to, yardsticks.back(), has_floor, 1);
  }
  if (options.anchor) has_ceiling[options.anchor->player] = has_floor[options.anchor->player] = 1;

  const std::vector<double> variances = variances_of(model, field.groups, yardsticks);
  for (int group = 0; group < list.groups; ++group) {
    const bool is_anchored = has_anchor(field.groups[group]);
    const double zero = average(model.values(), is_anchored ? yardsticks[group] : field.groups[group]);
    for (const int player : field.groups[group]) {
      ListedRating& rating = list.players[player];
      rating.group = group;
      rating.elo = elo_per_unit * (model.values()[player] - zero) + (is_anchored ? options.anchor->elo : 0);
      const double reach = reach_of(variances[player], model.own_variance(player));
      if (has_floor[player] > 0) rating.interval.low = rating.elo - reach;
      if (has_ceiling[player] > 0) rating.interval.high = rating.elo + reach;
    }
  }
  return list;
}

}  // namespace yueqi::match
