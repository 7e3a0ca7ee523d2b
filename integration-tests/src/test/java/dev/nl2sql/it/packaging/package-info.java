/**
 * Programs that {@code scripts/check-packaging} copies into projects outside the checkout. They
 * stand here so that they are compiled with the API that they use.
 */
package dev.nl2sql.it.packaging;
