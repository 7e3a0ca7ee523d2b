package dev.nl2sql.semantic.internal.rules;

import dev.nl2sql.Conversation.Turn;
import dev.nl2sql.Question;
import dev.nl2sql.generation.GenerationRequest;
import dev.nl2sql.semantic.internal.rules.domain.Aliases;
import dev.nl2sql.semantic.internal.rules.domain.CatalogDomain;
import dev.nl2sql.semantic.internal.rules.domain.DatasetDomain;
import dev.nl2sql.semantic.internal.rules.domain.Domain;
import dev.nl2sql.semantic.internal.rules.words.Naming;
import dev.nl2sql.semantic.internal.view.Datasets;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.view.UserView;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Chooses the datasets and tables that one question is read against. */
final class Scope {
  /** A larger catalog is read only around what the question names and retrieval found. */
  private static final int MAX_WHOLE_CATALOG = 200;

  private static final int MAX_REFERENCE_STEPS = 3;

  private Scope() {}

  static boolean isPartial(UserView view) {
    return view.catalog().tables().size() > MAX_WHOLE_CATALOG;
  }

  /** The datasets first, then the catalog unless the question must stay out of it. */
  static List<Domain> of(GenerationRequest request, Naming naming) {
    UserView view = request.inquiry().view();
    Question question = request.inquiry().question();
    Aliases aliases = new Aliases(view.knowledge(), Datasets.of(view), naming);
    List<Domain> domains = new ArrayList<>();
    Datasets.of(request.inquiry())
        .forEach(dataset -> domains.add(new DatasetDomain(dataset, view, aliases, naming)));
    if (question.datasets().isEmpty()) {
      domains.add(
          new CatalogDomain(
              view,
              isPartial(view) ? nearby(request, naming) : view.catalog().tables(),
              aliases,
              naming));
    }
    return domains;
  }

  private static List<Table> nearby(GenerationRequest request, Naming naming) {
    Question question = request.inquiry().question();
    Catalog catalog = request.inquiry().view().catalog();
    List<String> texts =
        Stream.concat(
                Stream.of(question.text()),
                question.conversation().turns().stream().map(Turn::question))
            .map(naming::key)
            .toList();
    Set<TableName> names = new LinkedHashSet<>();
    request.evidence().tables().stream()
        .limit(MAX_WHOLE_CATALOG)
        .forEach(table -> names.add(table.name()));
    for (Table table : catalog.tables()) {
      String key = String.join("", naming.tableStems(table.name().name()));
      if (texts.stream().anyMatch(text -> text.contains(key))) {
        names.add(table.name());
      }
    }
    for (int step = 0; step < MAX_REFERENCE_STEPS; step++) {
      List.copyOf(names).stream()
          .flatMap(name -> catalog.table(name).stream())
          .flatMap(table -> table.foreignKeys().stream())
          .forEach(key -> names.add(key.target()));
    }
    return names.stream().flatMap(name -> catalog.table(name).stream()).toList();
  }
}
