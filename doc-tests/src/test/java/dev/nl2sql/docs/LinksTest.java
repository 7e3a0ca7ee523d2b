package dev.nl2sql.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.junit.jupiter.api.Test;

class LinksTest {
  @Test
  void everyLinkWithinTheProjectLeadsSomewhere() throws IOException {
    assertThat(
            Page.all().stream()
                .flatMap(page -> broken(page).stream().map(link -> page + ": " + link)))
        .isEmpty();
  }

  @Test
  void theReadmeLinksToEveryPageOfTheManual() throws IOException {
    List<Path> linked =
        links(Page.read(Page.ROOT.resolve("README.md")))
            .map(link -> Page.ROOT.resolve(link.getPath()))
            .toList();

    assertThat(
            Page.all().stream()
                .map(Page::file)
                .filter(file -> file.startsWith(Page.ROOT.resolve("docs"))))
        .isNotEmpty()
        .isSubsetOf(linked);
  }

  @Test
  void aMissingFileOrHeadingIsNoticed() {
    Page page =
        Page.of(
            Page.ROOT.resolve("draft.md"),
            """
            # The `SQL` cache

            [a](#the-sql-cache) [b](#cache) [c](README.md#limits) [d](README.md#nothing) ![e](gone.png)
            """);

    assertThat(broken(page))
        .map(URI::toString)
        .containsExactly("#cache", "README.md#nothing", "gone.png");
  }

  private static List<URI> broken(Page page) {
    return links(page).filter(link -> !leadsSomewhere(page, link)).toList();
  }

  private static Stream<URI> links(Page page) {
    return Stream.concat(
            page.find(Link.class).stream().map(Link::getDestination),
            page.find(Image.class).stream().map(Image::getDestination))
        .map(URI::create)
        .filter(link -> !link.isAbsolute());
  }

  private static boolean leadsSomewhere(Page page, URI link) {
    if (link.getPath().isEmpty()) {
      return page.anchors().contains(link.getFragment());
    }
    Path target = page.file().resolveSibling(link.getPath());
    return Files.exists(target)
        && (link.getFragment() == null || Page.read(target).anchors().contains(link.getFragment()));
  }
}
