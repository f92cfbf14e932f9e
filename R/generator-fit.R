#' Generate surrogate contact networks
#'
#' A surrogate network is a set of simulated contacts that has the statistical properties of an
#' observed one, including its group meetings. `hetn_generator()` fits a generative model to a
#' temporal hypergraph, and returns the fitted generator. `simulate()` draws surrogate networks from
#' it, with new ids, for any duration and number of people. Use [hetn_fidelity()] to compare them
#' with the data. `vignette("surrogates")` is a tutorial, and [hetn_glossary] defines the terms.
#'
#' @section The model:
#' The generator has two components. The *link dynamics* build each snapshot from the previous three
#' by a sequence of random decisions: whether a link persists, whether a triad closes, whether a
#' third person joins a pair, whether a person gains a new partner, and who that partner is. The
#' probabilities depend on the recent links and triads of the people concerned, that is, on the
#' first-order and second-order keys in their windows. They are estimated from the data by logistic
#' and discrete choice models with shrinkage, so the prediction for a rarely observed pattern relies
#' on simpler patterns.
#'
#' The *activity model* constrains the link dynamics, so that activity neither dies out nor drifts
#' from the observed level. It divides people into classes, by `roles` or else by community, and
#' contains:
#'
#' * each person's number of links in each half day;
#' * each class's activity in each half hour, and its mixing with the other classes;
#' * the *recurrent ties*, which are the pairs who were linked in four or more snapshots, each with
#'   its number of links. All other pairs are *weak ties*, which are not stored and meet at random.
#'
#' People in different clusters, such as households, never meet. The contact time of each link is
#' drawn from those of observed links in spells of a similar length.
#'
#' @section Changing the population size:
#' If `people` exceeds the observed population, the surrogate has several copies of the population,
#' and recurrent ties initially join people of the same copy. If one cluster contains more than half
#' of the people, its copies are connected by weak ties. Smaller clusters are copied whole and stay
#' separate, so a household study gets more households rather than larger ones.
#'
#' If `people` is below the observed population, each surrogate has a new random sample of it.
#'
#' @section Simulating beyond the observed period:
#' If `duration` is longer than the data, the activity model is repeated in the cycles that
#' [simulate_outbreak()] describes under "Replay of the contact data". In each repetition, the weak
#' ties are drawn again, and some recurrent ties are rewired to another partner of the same class
#' who is active in the same half days. Ties that were observed on few days are the most likely to
#' be rewired. The amount of rewiring is estimated from the links of pairs who met on only one of
#' the observed days; a single day of data is split in two for this purpose. Each repetition rewires
#' the original ties, so changes do not accumulate.
#'
#' Nobody joins or leaves the population, and each person is as active as on the day that is being
#' repeated. Where the real population has turnover, as on a hospital ward, surrogates therefore
#' repeat earlier pairs too often. `vignette("validation")` scores surrogates on held-out days, and
#' compares them with a replay of the observed contacts.
#'
#' @section Synthetic people and privacy:
#' By default, the people in a surrogate are synthetic: none has the schedule or the list of ties of
#' one real person. The real people of each class are pooled into strata of 10 to 19 people with
#' similar schedules. A class of fewer than 20 is a single stratum, and a class of fewer than 5 is
#' merged with another. In each half day, the activity of a stratum is divided among its members in
#' a new random order. The recurrent ties between two strata keep their numbers of links, but are
#' assigned to new random pairs. `vignette("validation")` reports how much is revealed by matching
#' surrogate people to real ones.
#'
#' This is not a formal guarantee of anonymity. Surrogates keep the dates of the study, and the size
#' and total activity of each class and cluster. A household is a single stratum, so its dates and
#' the numbers of links of its ties are preserved.
#'
#' With `same_people = TRUE`, each surrogate person has the class, the activity in each half day and
#' the recurrent ties of one real person. Someone who knows a person's shifts can then identify
#' them, and learn whom they met most often. The generator object always contains this information.
#' **Treat both the generator and surrogates with `same_people = TRUE` as personal data.**
#'
#' @param x A hypergraph from [temporal_hypergraph()] with `slots = "grid"`. It must have at least
#'   50 links, and at least 12 snapshots with contacts. The generator models closed triads,
#'   whichever definition of `triads` was used to build `x`.
#' @param roles A string: the node attribute that defines the classes, which may have up to 200
#'   distinct values. Surrogates keep this attribute, and no other is stored. The default, `NULL`,
#'   selects the first character or factor attribute that has 2 to 30 values and at least twice as
#'   many people as values. If there is none, or if `roles` is `FALSE`, the classes are communities
#'   found by the Louvain method.
#' @inheritParams temporal_hypergraph
#'
#' @return `hetn_generator()` returns an object of class `hetn_generator`, which can be saved with
#'   [saveRDS()].
#'
#'   `simulate()` returns a list of `nsim` contact tables, named `sim_1`, `sim_2` and so on. Each
#'   has a row for each link in each snapshot, with the columns:
#'   * `time`: the start of the snapshot.
#'   * `from`, `to`: the ids of the two people.
#'   * `end`: `time` plus the link's contact time. This column is omitted if all observed links fill
#'     their snapshots, or if their contact times are unknown.
#'
#'   Surrogates have no structure within a snapshot, so pass them to [temporal_hypergraph()] with
#'   the same `width` as `x`.
#' @export
#' @examples
#' h <- temporal_hypergraph(sim_ward, width = 300)
#' generator <- hetn_generator(h)
#' generator
#'
#' # Two weeks of contacts for a ward with twice as many people
#' surrogates <- simulate(generator, seed = 1, duration = "14 days", people = 72)
#' temporal_hypergraph(surrogates[[1]], width = 300)
hetn_generator <- function(x, roles = NULL, threads = NULL) {
  check_required()
  x <- check_hypergraph(x)
  check_training_data(x)
  if (x$rules$triads != "closed") {
    inform(c(
      "Surrogates have closed triads, whereas {.arg x} has {.code triads = \"{x$rules$triads}\"}.",
      i = "Compare them with data that is built with {.code triads = \"closed\"}."
    ))
  }
  job <- new_job(threads, "Fitting")
  roles <- choose_role_attribute(x$nodes, roles)
  # A fixed seed makes the fit a function of the data alone, and preserves the user's RNG state.
  with_seed(1, {
    classes <- if (!is.null(roles)) group_rows(get_columns(x$nodes)[roles])
    classes <- classes %||% list(index = find_community_classes(x))
    model <- fit_activity_model(x, classes$index)
    fitted <- calibrate_generator(model, cpp_learn_coefficients(model, x$core, job), x, job)
    # People are sorted by id, and the saved indices must not reveal that order.
    permutation <- with_seed(x$core$checksum %% 2^31, sample.int(x$core$people))
    fitted$routine <- resample_activity_model(fitted$routine, permutation)
  })
  generator <- structure(class = "hetn_generator", c(fitted, list(
    format = generator_format,
    roles = classes$keys,
    rules = x$rules,
    length = x$core$length,
    id_prefix = find_unused_id_prefix(x$nodes$node),
    workdays = find_workdays(x),
    contact_times = fit_contact_times(x)
  )))
  totals <- count_network_totals(get_observed_links(x), x$core$people, job)
  generator$synthetic_factors <- fit_synthetic_factors(generator, job, totals)
  generator
}

check_training_data <- function(h) {
  core <- h$core
  if (h$rules$slots != "grid") {
    abort(
      "argument",
      "{.arg x} must have {.code slots = \"grid\"} to estimate the diurnal profile,
       not {.val {h$rules$slots}}."
    )
  }
  if (length(core$slots) < 12 || length(core$from) < 50) {
    abort("empty", c(
      "{.arg x} is too short to fit: it has {format_quantity(length(core$from), 'link')} in
       {format_quantity(length(core$slots), 'snapshot')}, and the minimum is 50 in 12.",
      i = "Use more data, or a smaller {.arg width}."
    ))
  }
  get_max_degree <- function(snapshot) {
    links <- seq(core$link_offsets[snapshot] + 1, core$link_offsets[snapshot + 1])
    max(tabulate(c(core$from[links], core$to[links]) + 1L))
  }
  large_snapshots <- which(diff(core$link_offsets) > 500)
  max_degree <- max(vapply(large_snapshots, get_max_degree, 0), 0)
  if (max_degree > 500) {
    abort("limit", c(
      "{.arg x} may have up to 500 partners per person and snapshot, not
       {format_count(max_degree)}.",
      i = "Use a smaller {.arg width}."
    ))
  }
}

# The name of the node attribute that defines the classes, or NULL to use communities.
choose_role_attribute <- function(nodes, roles) {
  if (isFALSE(roles)) return(NULL)
  level_counts <- vapply(nodes[-1], vctrs::vec_unique_count, 0L)
  if (is.null(roles)) {
    is_text <- vapply(nodes[-1], function(column) is.character(column) || is.factor(column), NA)
    is_eligible <- is_text & level_counts > 1 & level_counts <= min(30, nrow(nodes) / 2)
    return(if (any(is_eligible)) names(which(is_eligible))[1])
  }
  check_names(check_string(roles), names(level_counts), "roles")
  if (level_counts[[roles]] > max_generator_classes) {
    abort(
      "limit",
      "{.arg roles} may have up to {max_generator_classes} distinct values, not
       {format_count(level_counts[[roles]])}."
    )
  }
  roles
}

# Louvain communities. The smallest, including isolated nodes, are pooled in one class.
find_community_classes <- function(h) {
  community <- as.integer(igraph::membership(igraph::cluster_louvain(as_igraph(h))))
  sizes <- tabulate(community)
  largest <- utils::head(order(-sizes), min(sum(sizes > 2), max_generator_classes - 1))
  match(community, largest, length(largest) + 1L)
}

find_unused_id_prefix <- function(ids) {
  prefix <- "s"
  while (any(grepl(paste0("^", prefix, "[0-9]+$"), ids))) prefix <- paste0(prefix, "s")
  prefix
}

#' @export
print.hetn_generator <- function(x, ...) {
  model <- check_generator(x)$routine
  class_count <- max(model$person_class) + 1
  format_slots <- function(slot_count) format_duration(slot_count * x$rules$width, x$rules$clock)
  writeLines(c(
    paste0(
      "<hetn generator> ", format_quantity(length(model$person_class), "person", "people"), ", ",
      format_slots(x$length), " in snapshots of ", format_slots(1)
    ),
    paste0(
      "  ", format_quantity(length(model$habit_from), "recurrent tie"), "; ",
      format_quantity(class_count, "class", "classes"), " by ",
      encodeString(names(x$roles) %||% "community")
    ),
    "  It contains personal data, and its surrogates have synthetic people: see ?hetn_generator."
  ))
  invisible(x)
}
