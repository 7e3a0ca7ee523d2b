package dev.nl2sql.internal.privacy;

import dev.nl2sql.privacy.Privacy;
import dev.nl2sql.privacy.SensitiveValueFinder;
import java.util.List;

/** An instance's level of privacy, and its own finders of sensitive values. */
public record PrivacyRules(Privacy level, List<SensitiveValueFinder> finders) {}
