#' @rdname hetn_generator
#' @param object A generator from `hetn_generator()`.
#' @param nsim An integer: the number of surrogate networks. The default is 1.
#' @param seed An integer that seeds this call only, and leaves the state of R's random number
#'   generator unchanged. The default, `NULL`, uses that state, so [set.seed()] applies.
#' @param duration The length of each surrogate, as a string such as `"42 days"`, a `difftime` or a
#'   number of seconds. The default, `NULL`, is the length of the data.
#' @param people An integer: the number of people in each surrogate. The default, `NULL`, is the
#'   number in the data.
#' @param same_people A logical. The default, `FALSE`, gives synthetic people. With `TRUE`, each
#'   surrogate person has the schedule and recurrent ties of a real person, who can be identified
#'   from them. See "Synthetic people and privacy".
#' @inheritParams simulate_outbreak
#' @param ... These arguments are not used, and must be empty.
#' @importFrom stats simulate
#' @export
simulate.hetn_generator <- function(object, nsim = 1, seed = NULL, duration = NULL, people = NULL,
                                    threads = NULL, ..., cycle = NULL, same_people = FALSE) {
  check_no_dots(...)
  if (!is.null(seed)) {
    seed <- check_integer(seed, -.Machine$integer.max)
    return(with_seed(seed, simulate.hetn_generator(
      object, nsim, NULL, duration, people, threads, cycle = cycle, same_people = same_people
    )))
  }
  object <- check_generator(object)
  model <- object$routine
  nsim <- check_integer(nsim, 1, 1e5)
  source_count <- length(model$person_class)
  people <- check_integer(people %||% source_count, 2, 1e6, "people")
  check_run_time_units(duration, cycle, object$rules)
  run <- plan_run(duration, cycle, object$rules, object$length, object[["workdays"]])
  check_surrogate_link_count(object, nsim, people, run$length)

  job <- new_job(threads, "Simulating")
  sampler <- if (check_flag(same_people)) {
    list(draw_model = function() model, dynamics = object$dynamics)
  } else {
    new_synthetic_sampler(object, job)
  }
  draw_population <- function(...) {
    resample_activity_model(sampler$draw_model(), draw_source_people(model$person_cluster, people))
  }
  populations <- list(draw_population())
  seeds <- draw_seeds(nsim)
  # Unless every real person is copied equally often, each surrogate needs its own population.
  if (!same_people || (people %% source_count != 0 && !isTRUE(object[["shares_population"]]))) {
    populations <- c(populations, lapply(seeds[-1], draw_population))
  }
  link_tables <- cpp_simulate_links(populations, sampler$dynamics, run, seeds, job)
  ids <- sprintf("%s%0*d", object$id_prefix, nchar(people), seq_len(people))
  node_tables <- lapply(populations, function(population) {
    new_table(c(list(node = ids), take_rows(object$roles, population$person_class + 1L)))
  })
  if (!is.null(run$description)) {
    inform(c(
      "To fill {.arg duration}, the fitted activity repeats {run$description}.",
      i = "Use {.arg cycle} to set another interval."
    ))
  }
  surrogates <- Map(build_surrogate_contacts, link_tables, node_tables, list(object))
  stats::setNames(surrogates, paste0("sim_", seq_len(nsim)))
}

check_surrogate_link_count <- function(generator, nsim, person_count, slot_count) {
  model <- generator$routine
  mean_links <- sum(model$share_habitual, model$share_casual) / 2 / length(model$person_class)
  link_count <- nsim * (mean_links * person_count * max(slot_count / generator$length, 1))
  if (link_count <= 2e8) return(invisible())
  abort(
    "limit",
    "{.arg nsim}, {.arg people} and {.arg duration} imply {format_count(link_count)} links; the
     limit for one call is 200 million."
  )
}

build_surrogate_contacts <- function(links, nodes, generator) {
  if (length(links$slot) == 0) {
    abort(
      "empty",
      "A surrogate has no contacts. Increase {.arg people} ({format_count(nrow(nodes))}) or
       {.arg duration}."
    )
  }
  rules <- generator$rules
  start <- rules$origin + links$slot * rules$width
  columns <- list(
    time = as_time(start, rules$clock), from = nodes$node[links$from], to = nodes$node[links$to]
  )
  contact_times <- generator[["contact_times"]]
  # Contacts that fill their snapshot need no `end`: an instant at its start represents all of it.
  if (any(contact_times < rules$width)) {
    columns$end <- as_time(start + draw_contact_times(contact_times, links), rules$clock)
  }
  new_contacts(columns, nodes, reading = if (is.null(contact_times)) list(unmeasured = TRUE))
}

#' @export
simulate.hetn_hypergraph <- function(object, nsim, seed, ...) {
  abort("argument", c(
    "{.arg object} must be a result of {.fn hetn_generator}, not a hypergraph.",
    i = "To simulate transmission on a hypergraph, use {.fn simulate_outbreak}."
  ))
}
