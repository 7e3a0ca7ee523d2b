package dev.nl2sql.assistant.internal.dashboard;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.assistant.dashboard.Dashboard;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.view.UserView;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Decides which dashboards one user may be told of. */
final class Audience {
  private final UserView view;
  private final Set<String> metrics = new HashSet<>();

  Audience(UserView view) {
    this.view = view;
    view.semantics().outline().stream()
        .flatMap(dataset -> dataset.metrics().stream())
        .forEach(metric -> metrics.add(metric.name().toLowerCase(Locale.ROOT)));
  }

  boolean hasRoleFor(Dashboard dashboard) {
    return dashboard.roles().isEmpty()
        || !Collections.disjoint(dashboard.roles(), view.user().roles());
  }

  /** The declared metrics and tables that the user does not see, whether or not they exist. */
  List<String> missingFrom(Dashboard dashboard) {
    return Stream.concat(
            dashboard.metrics().stream()
                .filter(name -> !metrics.contains(name.toLowerCase(Locale.ROOT))),
            dashboard.tables().stream().filter(name -> view.catalog().find(name).isEmpty()))
        .toList();
  }

  /** Whether a name that the user does not see is hidden from them, and so not a mistake. */
  boolean isHidden(String name) {
    return !view.semantics().mayShow(name) || !view.knowledge().mayShow(name, List.of());
  }

  boolean admits(Dashboard dashboard) {
    if (!hasRoleFor(dashboard) || !missingFrom(dashboard).isEmpty()) {
      return false;
    }
    List<TableName> subjects =
        dashboard.tables().stream()
            .flatMap(name -> view.catalog().find(name).stream())
            .map(Table::name)
            .toList();
    List<String> texts = new ArrayList<>(List.of(dashboard.title(), dashboard.description()));
    texts.addAll(dashboard.keywords());
    texts.addAll(dashboard.panels().keySet());
    texts.addAll(dashboard.filters().keySet());
    Stream.concat(Stream.of(dashboard.url()), dashboard.panels().values().stream())
        .map(
            url ->
                Stream.of(url.getPath(), url.getQuery(), url.getFragment())
                    .filter(Objects::nonNull)
                    .collect(joining(" ")))
        .forEach(texts::add);
    // Together, since a title may name the table in which a panel's word is a hidden column.
    String prose = String.join("\n", texts);
    return view.semantics().mayShow(prose)
        && view.knowledge().mayShow(prose, subjects)
        && dashboard.details().stream().allMatch(text -> view.knowledge().mayShow(text, subjects));
  }
}
