package dev.nl2sql.spring;

import java.sql.SQLException;
import javax.sql.DataSource;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;

/** Chooses a {@link DataSource} whose connections do not depend on the calling thread. */
final class DataSources {
  private static final String NAME_ONE = "Name the pool to query in nl2sql.data-source.";

  private final ListableBeanFactory beans;

  DataSources(ListableBeanFactory beans) {
    this.beans = beans;
  }

  DataSource named(String name) {
    if (!beans.containsBean(name) || !(beans.getBean(name) instanceof DataSource source)) {
      throw new SetupException(
          "nl2sql.data-source is %s, which is no DataSource bean. Those are: %s."
              .formatted(name, names()),
          NAME_ONE);
    }
    return outsideTransactions(source);
  }

  DataSource onlyOrPrimary() {
    DataSource found = beans.getBeanProvider(DataSource.class).getIfUnique();
    if (found == null) {
      throw names().isEmpty()
          ? new SetupException(
              "nl2sql has no database to ask.",
              "Set spring.datasource.url, or define a DataSource or Database bean.")
          : new SetupException(
              "None of these DataSource beans is the default: " + names() + ".", NAME_ONE);
    }
    DataSource source = outsideTransactions(found);
    if (wraps(source, AbstractRoutingDataSource.class)) {
      throw new SetupException(
          "The DataSource routes by the calling thread. nl2sql also queries on threads of its own,"
              + " and remembers what it reads, so one tenant could be shown another's data.",
          NAME_ONE + " If all routes lead to the same data, that may be the routing one.");
    }
    return source;
  }

  private String names() {
    return String.join(
        ", ", BeanFactoryUtils.beanNamesForTypeIncludingAncestors(beans, DataSource.class));
  }

  /** A query ends with a rollback, so it must never borrow the connection of a transaction. */
  private static DataSource outsideTransactions(DataSource source) {
    DataSource target =
        source instanceof TransactionAwareDataSourceProxy proxy
            ? proxy.getTargetDataSource()
            : null;
    if (target != null) {
      return outsideTransactions(target);
    }
    // The outer wrapper cannot be skipped too: it may be what picks a read-only account.
    if (wraps(source, TransactionAwareDataSourceProxy.class)) {
      throw new SetupException(
          "The DataSource wraps a TransactionAwareDataSourceProxy, so a query would run in its"
              + " caller's transaction.",
          NAME_ONE);
    }
    return source;
  }

  private static boolean wraps(DataSource source, Class<?> type) {
    try {
      return source.isWrapperFor(type);
    } catch (SQLException | UnsupportedOperationException | IllegalStateException cannotTell) {
      // A router with no route for this thread throws; so do simple ones that wrap nothing.
      return false;
    }
  }
}
