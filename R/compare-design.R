# The design of hetn_compare(): counts arranged by class, unit and stratum.

# An item is one unit within one class and stratum. The design has:
#   items, profiles: the items' keys, and their sparse signature counts;
#   windows, class, unit, stratum: a value per item, namely its denominator and three indices;
#   sampling_unit: per item, the index of the group that is assumed independent. This is the unit,
#     or the stratum if there are at least 10 effective strata;
#   signatures, has_triad: a value per signature;
#   classes: the class labels.
build_comparison_design <- function(counts, by, plan, order, mix_widths, method) {
  counts <- drop_unclassified_counts(counts, c(by, plan$unit_columns, plan$strata), plan$nodes)
  has_parts <- has_part_counts(counts)
  is_per_window <- method == "hellinger" || has_parts
  item_counts <- as_item_counts(counts, mix_widths = mix_widths)
  embedding <- embed_counts(item_counts, order, keep_empty_items = is_per_window)
  items <- embedding$items
  profiles <- embedding$cells
  windows <- if (is_per_window) embedding$windows else sum_by_item(profiles)

  classes <- group_items(get_columns(items)[by], get_result_metadata(counts))
  class_labels <- as.character(classes$keys[[1]])
  class <- classes$index
  check_class_count(length(class_labels), by)
  if (method == "hellinger" && !has_parts) {
    class_windows <- sum_by(windows, class, max(class))
    check_signature_overlap(pool_items(profiles, class), class_windows, classes$keys)
  }

  unit_columns <- c("dataset", plan$unit_columns)
  unit <- get_row_group_ids(items, unit_columns)
  is_crossed <- mean(is_mixed(unit, class)) > 0.5
  stratum_columns <- c(plan$strata, if (is_crossed) unit_columns)
  stratum <- get_row_group_ids(items, stratum_columns)
  is_compared <- is_mixed(stratum, class)
  if (!any(is_compared)) {
    abort("argument", c(
      "No stratum contains two classes of {.field {by}}, the value of {.arg by}.",
      i = "Pass a grouping that is nested within classes as {.arg unit}, not as {.arg strata}."
    ))
  }
  has_stratum_units <- !any(is_mixed(unit, stratum)) &&
    count_effective_groups(tapply(windows[is_compared], stratum[is_compared], sum)) >= 10
  list(
    items = items,
    profiles = profiles,
    windows = windows,
    class = class,
    unit = unit,
    stratum = stratum,
    sampling_unit = if (has_stratum_units) stratum else unit,
    signatures = embedding$signatures,
    has_triad = item_counts$order[match_text(embedding$signatures, item_counts$signatures)] == 2,
    classes = class_labels,
    method = method,
    max_proportion = if (has_parts) Inf else 1,
    stratum_columns = stratum_columns,
    has_node_units = identical(plan$unit_columns, "node") && !has_stratum_units
  )
}

# Drops and reports the rows of `counts` that are NA in any of `columns`.
drop_unclassified_counts <- function(counts, columns, nodes) {
  for (column in setdiff(columns, "dataset")) {
    is_missing <- is.na(counts[[column]])
    if (!any(is_missing)) next
    noun <- if (has_part_counts(counts)) "part" else "window"
    quantity <- format_quantity(sum(counts$count[is_missing]), noun)
    reason <- if (column %in% names(nodes)) "for their ego" else "at their start time"
    inform("Excluded {quantity} from the comparison, because {.field {column}} is NA {reason}.")
    counts <- counts[!is_missing, ]
  }
  counts
}

check_class_count <- function(class_count, by) {
  if (class_count %in% 2:50) return(invisible())
  abort("argument", c(
    "{.code by = \"{by}\"} must define 2 to 50 classes with signatures, not {class_count}.",
    i = if (by == "period") "{.arg periods} needs at least one row for each class."
  ))
}
