package dev.nl2sql.semantic.internal.declared;

import dev.nl2sql.internal.files.Fields;
import dev.nl2sql.internal.files.Node;
import dev.nl2sql.internal.files.Spelling;
import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.Funnel;
import dev.nl2sql.semantic.internal.model.Label;
import dev.nl2sql.semantic.internal.model.Metric;
import dev.nl2sql.semantic.internal.reading.FieldNames;
import dev.nl2sql.view.MetricOutline.Kind;
import java.util.ArrayList;
import java.util.List;

/** Reads funnels, once the metrics of all datasets are known. */
final class FunnelReader {
  private static final List<String> KEYS = List.of("steps", "leads_to", "description", "aliases");
  private static final int MAX_STEPS = 20;

  private final List<Metric> everyMetric;
  private final Findings findings;

  FunnelReader(List<Dataset> datasets, Findings findings) {
    this.everyMetric = datasets.stream().flatMap(dataset -> dataset.metrics().stream()).toList();
    this.findings = findings;
  }

  Dataset addTo(Dataset dataset, Node declaration) {
    List<Funnel> funnels = new ArrayList<>();
    findings
        .attempt(declaration, () -> Fields.of(declaration, DatasetReader.KEYS).entries("funnels"))
        .ifPresent(
            declared ->
                declared.forEach(
                    (name, node) ->
                        findings
                            .attempt(node, () -> read(name, node, dataset))
                            .ifPresent(funnels::add)));
    return dataset.withFunnels(List.copyOf(funnels));
  }

  private Funnel read(String name, Node node, Dataset dataset) {
    Fields fields = Fields.of(node, KEYS);
    Node listed = fields.required("steps");
    List<Metric> steps = metrics(listed, dataset.metrics());
    if (steps.size() < 2
        || steps.size() > MAX_STEPS
        || FieldNames.names(steps).stream().distinct().count() < steps.size()) {
      throw listed.error("must list 2 to " + MAX_STEPS + " different metrics.");
    }
    for (Metric step : steps) {
      if (!List.of(Kind.ADDITIVE, Kind.DISTINCT_COUNT).contains(step.composition().kind())) {
        throw listed.error("has '" + step.name() + "', which is neither a count nor a sum.");
      }
    }
    return new Funnel(
        DatasetReader.label(name, node, fields),
        FieldNames.names(steps),
        FieldNames.names(
            fields.get("leads_to").map(led -> metrics(led, everyMetric)).orElse(List.of())));
  }

  private static List<Metric> metrics(Node node, List<Metric> known) {
    return node.texts().stream()
        .map(
            written ->
                Label.find(known, Metric::label, written).stream()
                    .findFirst()
                    .orElseThrow(
                        () ->
                            node.error(
                                "has '%s', which is no metric.%s"
                                    .formatted(
                                        written,
                                        Spelling.didYouMean(written, FieldNames.names(known))))))
        .toList();
  }
}
